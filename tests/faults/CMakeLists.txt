# A program of its own, because it replaces operator new.
cellstep_test(fault_tests . LINK cellstep_formats cellstep_internal)
