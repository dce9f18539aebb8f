-- The classes of a world, as the generators need them. Call it with the vantage module.
return function(vt)
  local function short(value)
    if math.type(value) == "float" then return ("%.6g"):format(value) end
    return (vt.describe(value):gsub("^vt%.vec3", ""))
  end

  local classes = vt.classes()
  for _, class in ipairs(classes) do
    class.properties, class.own = vt.properties(class.name), {}
    local inherited = {}
    for _, property in ipairs(class.base and vt.properties(class.base) or {}) do
      inherited[property.name] = property.doc .. (property.default == nil and "" or short(property.default))
    end
    for _, property in ipairs(class.properties) do
      property.shown = property.default ~= nil and not property.read_only and short(property.default) or ""
      local same = inherited[property.name] == property.doc .. (property.default == nil and "" or short(property.default))
      if not same then table.insert(class.own, property) end
    end
  end

  -- `methods` has a list for each name, since classes may have different methods of one name.
  local methods = {}
  for _, class in ipairs(classes) do
    local inherited = {}
    for _, method in ipairs(class.base and vt.methods(class.base) or {}) do
      inherited[method.name] = method.doc
    end
    class.own_methods = {}
    for _, method in ipairs((vt.methods(class.name))) do
      if inherited[method.name] ~= method.doc then
        table.insert(class.own_methods, method)
        if not methods[method.name] then
          methods[method.name] = { name = method.name }
          methods[#methods + 1] = methods[method.name]
        end
        local same_name = methods[method.name]
        if #same_name == 0 or same_name[#same_name].doc ~= method.doc then table.insert(same_name, method) end
      end
    end
  end

  -- The class that an object in an argument or a result must be.
  local function class_of(value)
    local role = next(value.roles)
    return role and role ~= "cursor" and role:gsub("^%l", string.upper) or "Object"
  end

  local blend_options = methods.activate[1].arguments[2].options

  -- Keys and axes are listed once, not at each binding.
  local function choices_of(property)
    local choices = property.choices
    local shared = choices[1] == "none" and ({ a = "Key", left_x = "Axis" })[choices[2]]
    if shared then return shared end
    return '"' .. table.concat(choices, '"|"') .. '"'
  end

  local function bindable(name)
    for _, property in ipairs((vt.properties "FreeCamera")) do
      if property.name == name then return property.choices end
    end
  end

  return {
    classes = classes,
    methods = methods,
    blend_options = blend_options,
    class_of = class_of,
    short = short,
    choices_of = choices_of,
    bindable = bindable,
  }
end
