find_package(ZLIB REQUIRED)

cellstep_test(dat_tests suite THREADS LINK cellstep_formats cellstep_internal ZLIB::ZLIB)
