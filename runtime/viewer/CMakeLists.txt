# `cellstep view`'s page. Like the formats, it uses only the public API.
add_library(cellstep_viewer STATIC)
cellstep_configure(cellstep_viewer)
cellstep_sources(cellstep_viewer . 0)
cellstep_optimize(cellstep_viewer 1)
target_include_directories(cellstep_viewer PUBLIC include PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cellstep_viewer PUBLIC cellstep_formats)

# Sets `result` to the files of page/ end to end, and has the build follow their changes.
function(cellstep_read_page result)
  set(whole "")
  foreach(name IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
    file(READ page/${name} text)
    string(APPEND whole "${text}")
  endforeach()
  set(${result} "${whole}" PARENT_SCOPE)
endfunction()

# Sets `result` to the Content-Security-Policy source that admits exactly `text`.
function(cellstep_policy_source result text)
  set(letters ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/)
  string(SHA256 hex "${text}")
  set(base64 "")
  foreach(index RANGE 42) # six bits at a time
    math(EXPR at "${index} / 2 * 3")
    string(SUBSTRING ${hex}00 ${at} 3 digits)
    math(EXPR value "0x${digits} >> (6 - ${index} % 2 * 6) & 63")
    string(SUBSTRING ${letters} ${value} 1 letter)
    string(APPEND base64 ${letter})
  endforeach()
  set(${result} "'sha256-${base64}='" PARENT_SCOPE)
endfunction()

# The modules are joined into one, each after those that it imports.
cellstep_read_page(script run.js spells.js ids.js palette.js plan.js ground.js storeys.js
  objects.js map.js strip.js dom.js view.js address.js legend.js facts.js events.js gestures.js
  keys.js main.js)
string(REGEX REPLACE "\nimport [^;]*;" "" script "${script}")
cellstep_read_page(style style.css)
cellstep_policy_source(script_source "${script}")
cellstep_policy_source(style_source "${style}")
cellstep_read_page(page page.html)
string(CONFIGURE "${page}" page @ONLY)
# A list of characters, since the page is longer than compilers must allow a string literal to be.
string(HEX "${page}" page)
string(REGEX REPLACE "(..)" "'\\\\x\\1',\n" page "${page}")
file(CONFIGURE OUTPUT page_text.inl CONTENT "@page@" @ONLY)
