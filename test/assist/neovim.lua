-- Works on the shop as a user of Neovim would, and prints what it saw. SET_UP is the Lua from docs/editors.md.
if not vim.lsp.enable then
  -- Debian's Neovim is older than the two functions that the set-up calls.
  vim.lsp.config = function(name, config)
    local id = vim.lsp.start_client({ name = name, cmd = config.cmd, root_dir = vim.fn.getcwd() })
    vim.api.nvim_create_autocmd('FileType', {
      pattern = config.filetypes,
      callback = function(event) vim.lsp.buf_attach_client(event.buf, id) end,
    })
  end
  vim.lsp.enable = function() end
end

local function await(check)
  assert(vim.wait(60000, check, 20), debug.traceback('waited in vain'))
end

local function work()
  loadstring(vim.env.SET_UP)()
  vim.cmd('edit src/shop.js')
  local shop, seen = vim.api.nvim_get_current_buf(), {}
  local function markers()
    return vim.tbl_map(function(each) return (each.lnum + 1) .. ':' .. each.col .. ' ' .. each.message end, vim.diagnostic.get(shop))
  end
  local function act(line, title)
    vim.ui.select = function(items, options, choose)
      choose(vim.tbl_filter(function(item) return vim.startswith(options.format_item(item), title) end, items)[1])
    end
    vim.api.nvim_win_set_cursor(0, { line, 12 })
    vim.lsp.buf.code_action()
  end

  await(function() return #markers() == 2 end)
  seen.first = markers()
  vim.cmd('normal! ggO// A new first line.')
  await(function() return vim.diagnostic.get(shop)[1].lnum == 2 end)
  seen.moved = markers()
  vim.cmd('silent write')

  vim.api.nvim_win_set_cursor(0, { 3, 12 })
  vim.lsp.buf.hover()
  await(function() return #vim.api.nvim_list_wins() == 2 end)
  seen.hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]), 0, -1, false), '\n')

  act(7, 'Ignore as equivalent')
  await(function() return #markers() == 1 end)
  act(3, 'Suggest a test')
  await(function() return vim.fn.bufnr('shop.test.js') > 0 and vim.bo[vim.fn.bufnr('shop.test.js')].modified end)
  vim.cmd('silent wall')
  await(function() return #markers() == 0 end)
  io.stdout:write(vim.json.encode(seen))
end

local ok, failure = pcall(work)
if not ok then io.stderr:write(failure) end
vim.cmd(ok and 'qall!' or 'cquit')
