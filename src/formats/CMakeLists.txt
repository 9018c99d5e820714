dexcut_library(formats PUBLIC dexcut_stock
  PRIVATE FastFloat::fast_float PkgConfig::zstd TBB::tbb ZLIB::ZLIB)
