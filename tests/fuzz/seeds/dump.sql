-- A dump
CREATE TABLE landblock_instance (guid int, obj_cell_id int, origin_x float, origin_y float,
  origin_z float, angles_w float, angles_x float, angles_y float, angles_z float, primary key (guid));
INSERT INTO `landblock_instance` VALUES (1896943617,286326784,'10.5',20,30.125,1,0,0,0),
(1896943618,286327040,-40,-1e-5,-6,.6,0,0,-.8);
