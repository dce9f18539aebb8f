-- Installs the package that `./dev dist web` made in an empty folder, and uses it and the playground from there.
local kit = require "kit"
local test = kit.test
local run = require("tests.ports.shell").run

run [[cp -r "$ROOT/tests/ports/web" . && cd web &&
  npm install --prefer-offline --loglevel error --no-audit --no-fund "$ROOT/build/dist/web/vantage-camera.tgz" $(node -p '
    const versions = require(process.env.ROOT + "/bindings/web/package.json").devDependencies;
    ["three", "@types/three", "typescript", "vite", "playwright-core", "react", "react-dom", "@types/react", "@react-three/fiber"]
      .map((name) => name + "@" + versions[name]).join(" ")')]]

local function passes(name, prefix)
  local report = run(("cd web && timeout 600 %s node --expose-gc --test-reporter=spec %s.test.js"):format(prefix, name))
  kit.within(tonumber(report:match "pass (%d+)"), 2, 99)
end

for _, name in ipairs { "world", "three", "moves", "colliders", "bundlers" } do
  test(("the web's %s tests pass"):format(name), function() passes(name, "") end)
end

for _, name in ipairs { "pages", "react", "playground", "playground_edits", "playground_levels" } do
  test(("the web's %s tests pass in Chromium"):format(name), function() passes(name, "") end)
  test(("the web's %s tests pass in Firefox"):format(name), function() passes(name, "env IN_FIREFOX=1 xvfb-run -a") end)
end

test("WebAssembly's lanes sweep as the native ones do", function()
  local common = '-w -O1 -ffp-contract=off -I"$ROOT/src/include" -I"$ROOT/src/app" -I"$ROOT/tests/ports" "$ROOT/tests/ports/crossing.c"'
  run(("cc %s -o sweeps \"$ROOT\"/build/dist/source/vantage*.c $(pkg-config --cflags --libs lua5.4) -lm"):format(common))
  run(([[objects="$ROOT/build/dist-work/web" && NODE_PATH=/usr/share/nodejs emcc %s -o sweeps.js \
    "$objects/web-core.o" "$objects/source-vantage_lua.o" "$objects/dist-work-lua.o" \
    -sSINGLE_FILE -sALLOW_MEMORY_GROWTH]]):format(common))
  local digest = run "./sweeps sweeps"
  kit.says(digest, "hits")
  kit.equal(run "node sweeps.js sweeps", digest)
end)
