package allele.harness;

import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Does what a listener cannot: skips the tests that are left after a failure, and sees where a class's set-up ends. */
public final class JupiterExtension implements ExecutionCondition, InvocationInterceptor {
  private static final ConditionEvaluationResult GO = ConditionEvaluationResult.enabled("undecided");
  private static final ConditionEvaluationResult STOP = ConditionEvaluationResult.disabled("decided");

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return Platform.events.isDecided() ? STOP : GO;
  }

  @Override
  public void interceptBeforeAllMethod(Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    invocation.proceed();
    Platform.events.paused();
  }
}
