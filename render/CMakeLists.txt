warpwalk_layer(canvas warpwalk_base canvas_libraries)
warpwalk_layer(charts warpwalk_canvas warpwalk_compare)
warpwalk_layer(ui warpwalk_canvas)
target_link_libraries(warpwalk_ui PRIVATE imgui::imgui)
warpwalk_layer(editor warpwalk_ui warpwalk_compile)
warpwalk_layer(stage warpwalk_canvas warpwalk_narration warpwalk_glossary)

warpwalk_layer(gl warpwalk_canvas gl_libraries)
target_link_libraries(warpwalk_gl PRIVATE imgui::imgui)
