// Failures that name a record, and those that only leave a record out.
#pragma once

#include <string>
#include <type_traits>

#include "cellstep/data_files.hpp"
#include "core/storage/failure.hpp"

namespace cellstep::dat {

using detail::refuse;
using detail::refuse_if;
using physics::hex;

/// A record of one of the two files. Id 0 stands for the directory.
struct RecordId {
  DataFile file = DataFile::portal;
  std::uint32_t id = 0;
};

inline std::string name_of(DataFile file) {
  return file == DataFile::portal ? "client_portal.dat" : "client_cell_1.dat";
}

inline std::string name_of(RecordId record) {
  return name_of(record.file) + (record.id != 0 ? ": record " + hex(record.id) : ": directory");
}

/// Runs `work`, and puts the record's name in front of any failure's message.
template <class Work>
auto in_record(RecordId record, Work&& work) {
  try {
    return work();
  } catch (const Failure& failure) {
    throw Failure(physics::located(name_of(record), failure.error()));
  }
}

/// Throws an error that says nothing about the data, and so may not recur. Such an error must fail
/// the whole call: it is never cached, and nothing is left out because of it.
inline void throw_if_transient(const Error& error) {
  if (error.code == ErrorCode::io || error.code == ErrorCode::out_of_memory) throw Failure(error);
}

/// What `work` returns, or the fault in the data that stopped it.
template <class Work>
Result<std::invoke_result_t<Work>> attempt(Work&& work) {
  try {
    return work();
  } catch (const Failure& failure) {
    throw_if_transient(failure.error());
    return failure.error();
  }
}

}  // namespace cellstep::dat
