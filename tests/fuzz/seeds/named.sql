DELETE FROM `landblock_instance` WHERE `landblock` = 0x1111;
INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`,
  `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`, `is_Link_Child`, `last_Modified`)
VALUES (0x71111001, 7, 0x11110000, 10.5, 20, 30.125, 1, 0, 0, 0, False, '2001-01-01'); /* a rat */
