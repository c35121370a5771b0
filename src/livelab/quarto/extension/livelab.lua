-- {{< livelab >}} gives a page the runtime, and print its functions. {{< livelab python >}} also starts Python at once.
-- Whatever needs it writes the shortcode, so authors never do.

local is_added, is_started = false, false

local function runtime_names()
  local file <close> = assert(io.open(quarto.utils.resolve_path("runtime.json")))
  return quarto.json.decode(file:read("a"))
end

local function add_runtime()
  local names, resources = runtime_names(), {}
  for _, name in ipairs(names.files) do table.insert(resources, "runtime/" .. name) end
  quarto.doc.add_html_dependency({
    name = "livelab",
    scripts = { { path = "runtime/" .. names.script, attribs = { defer = "" } } },
    stylesheets = { "runtime/" .. names.styles },
    resources = resources,
  })
end

local function start_python()
  quarto.doc.add_html_dependency({
    name = "livelab-early",
    scripts = { { path = "runtime/" .. runtime_names().early, attribs = { async = "" } } },
  })
end

return {
  livelab = function(args)
    local is_page = quarto.doc.is_format("html:js")
    if is_page and not is_added then add_runtime() end
    if is_page and args[1] and not is_started then start_python() end
    if not is_added and quarto.doc.is_format("typst") then quarto.doc.include_file("in-header", "livelab.typ") end
    is_added, is_started = true, is_started or args[1] ~= nil
    return pandoc.Blocks({})
  end,
}
