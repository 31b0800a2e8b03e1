"""Loads the library into Python after another C++ library, as a host with plug-ins would.

A library that brought its own operator new would then free blocks that it had not allocated.
usage: late_load.py LIBRARY
"""

import ctypes
import os
import subprocess
import sys
import unittest

OTHER = ctypes.CDLL("libstdc++.so.6")
LIBRARY = ctypes.CDLL(sys.argv[1])
PROCESS = ctypes.CDLL(None)
LIBC = ctypes.CDLL("libc.so.6")
MALLOC, NEW, DELETE = "malloc", "_Znwm", "_ZdlPv"
# A thread that has used the library ends after the last dlclose.
UNLOAD = """
import _ctypes, ctypes, sys, threading, time
def use():
    library = ctypes.CDLL(sys.argv[1])
    definition, world = (ctypes.c_uint64 * 16)(), ctypes.c_uint64()
    library.cellstep_world_def_init(definition, ctypes.c_size_t(128))
    library.cellstep_world_create(definition, ctypes.byref(world))
    library.cellstep_world_step(world)
    library.cellstep_world_destroy(world)
    _ctypes.dlclose(library._handle)
thread = threading.Thread(target=use)
thread.start()
thread.join()
time.sleep(0.3)
print("libcellstep" in open("/proc/self/maps").read())
"""


def address(library: ctypes.CDLL, symbol: str) -> int | None:
    return ctypes.cast(library[symbol], ctypes.c_void_p).value


class LateLoad(unittest.TestCase):
    def test_it_keeps_to_the_allocator_of_the_host(self) -> None:
        self.assertEqual(address(LIBRARY, MALLOC), address(LIBC, MALLOC))
        for symbol in (NEW, DELETE):
            self.assertEqual(address(LIBRARY, symbol), address(OTHER, symbol), symbol)

    def test_the_host_keeps_its_allocator_if_the_library_is_made_global(self) -> None:
        # A Python that is not position-independent has its own stub for malloc.
        before = address(PROCESS, MALLOC)
        ctypes.CDLL(sys.argv[1], os.RTLD_GLOBAL)
        self.assertEqual(address(PROCESS, MALLOC), before)
        self.assertEqual(address(PROCESS, NEW), address(OTHER, NEW))

    def test_a_world_steps_and_reports_errors(self) -> None:
        definition = (ctypes.c_uint64 * 16)()  # more than it needs, as from a later release
        world = ctypes.c_uint64()
        size = ctypes.c_size_t(ctypes.sizeof(definition))
        self.assertEqual(self.call("world_def_init", definition, size), 0)
        self.assertEqual(self.call("world_create", definition, ctypes.byref(world)), 0)
        self.assertEqual(self.call("world_step", world), 0)
        # The message is a string that libstdc++ grows and the library frees.
        self.assertEqual(self.call("world_advance", world, ctypes.c_double(-1)), 1)
        LIBRARY.cellstep_last_error.restype = ctypes.c_char_p
        self.assertIn(b"elapsed", LIBRARY.cellstep_last_error())
        self.assertEqual(self.call("world_destroy", world), 0)

    def test_the_host_outlives_dlclose(self) -> None:
        stays = subprocess.check_output([sys.executable, "-c", UNLOAD, sys.argv[1]], text=True)
        self.assertEqual(stays, "True\n")

    @staticmethod
    def call(name: str, *arguments: object) -> int:
        function = LIBRARY[f"cellstep_{name}"]
        function.restype = ctypes.c_uint8
        return int(function(*arguments))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
