package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.content;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.AutoConfigureMockMvc;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.web.servlet.MockMvc;

@SpringBootTest
@AutoConfigureMockMvc
class ShopTest {
  @Autowired MockMvc mvc;
  @Autowired Warehouse warehouse;

  @Test
  void tellsTheLevel() throws Exception {
    mvc.perform(get("/stock/ink")).andExpect(content().string("low"));
    mvc.perform(get("/stock/paper")).andExpect(content().string("plenty"));
    mvc.perform(get("/stock/glue")).andExpect(content().string("sold out"));
  }

  @Test
  void sells() throws Exception {
    int before = warehouse.available("pen");
    mvc.perform(post("/orders/pen?quantity=2")).andExpect(content().string("795"));
    assertThat(warehouse.available("pen")).isEqualTo(before - 2);
    warehouse.deliver("pen", 2);
  }

  @Test
  void refusesAnEmptyOrder() throws Exception {
    mvc.perform(post("/orders/pen?quantity=0")).andExpect(status().isBadRequest());
  }
}
