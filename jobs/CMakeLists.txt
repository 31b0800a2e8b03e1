find_package(Threads REQUIRED)
find_package(TBB 2021.8 REQUIRED GLOBAL)
find_package(hwy REQUIRED GLOBAL)
find_path(CELLSTEP_QUEUE_FOLDER concurrentqueue.h REQUIRED
  PATH_SUFFIXES concurrentqueue/moodycamel concurrentqueue moodycamel)

cellstep_library_part(cellstep_jobs .)
target_include_directories(cellstep_jobs PUBLIC include PRIVATE .)
target_include_directories(cellstep_jobs SYSTEM PRIVATE ${CELLSTEP_QUEUE_FOLDER})
target_link_libraries(cellstep_jobs PRIVATE TBB::tbb Threads::Threads hwy::hwy)

if(CELLSTEP_SANITIZE MATCHES "thread" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  target_compile_definitions(cellstep_jobs PUBLIC CELLSTEP_THREAD_SANITIZER)
else()
  # Only the tests use it, and they compile it themselves.
  set_source_files_properties(thread_executor.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

if(CELLSTEP_SANITIZE OR CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  # Sanitizers see nothing of mimalloc's blocks.
  target_compile_definitions(cellstep_jobs PRIVATE CELLSTEP_SYSTEM_ALLOCATOR)
else()
  find_package(mimalloc REQUIRED GLOBAL)
  if(LINUX)
    # A shared mimalloc exports malloc and operator new. Loading the system's first leaves the
    # host's allocator alone.
    target_link_libraries(cellstep_jobs PRIVATE
      "-Wl,--push-state,--no-as-needed,-l:libstdc++.so.6,-l:libc.so.6,--pop-state")
  endif()
  target_link_libraries(cellstep_jobs PRIVATE $<IF:$<TARGET_EXISTS:mimalloc>,mimalloc,mimalloc-static>)
endif()
