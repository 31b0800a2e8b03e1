INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, origin_X, origin_Y, origin_Z)
VALUES (1, 7, 0x11110001, 1, 5, 0), (2, 8, 0x11110100, 2, 5, 0), (NULL, 7, 0x22220001, 3, 5, 0);
DELETE FROM `landblock_instance` WHERE `landblock` = 0x2222 OR (guid IN (8, 9) AND NOT origin_X < 2);
REPLACE INTO landblock_instance (guid, obj_Cell_Id, origin_X, origin_Y, origin_Z)
VALUES (1, 0x11110001, 9.5, 5, 0);
INSERT IGNORE INTO landblock_instance (guid, obj_Cell_Id, origin_X, origin_Y, origin_Z)
VALUES (2, 0x11110001, 4, 6, 0) ON DUPLICATE KEY UPDATE origin_Y = VALUES(origin_Y);
UPDATE landblock_instance SET origin_Z = 1.5 WHERE guid BETWEEN 2 AND 3 LIMIT 1;
