dexcut_library(tool_library PUBLIC dexcut_formats dexcut_nc dexcut_tools
  PRIVATE nlohmann_json::nlohmann_json)
