dexcut_library(report PUBLIC dexcut_job dexcut_picture PRIVATE nlohmann_json::nlohmann_json)
dexcut_embed(dexcut_report report_style assets/report.css)
target_compile_definitions(dexcut_report PRIVATE DEXCUT_VERSION="${PROJECT_VERSION}")
