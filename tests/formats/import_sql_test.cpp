// Statements that change the table.
#include <fmt/format.h>

#include "import_support.hpp"

namespace cellstep::formats {
namespace {

const std::string into_instances =
    " INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, origin_X, origin_Y, origin_Z) ";
const std::string base_file = "INSERT" + into_instances +
                              "VALUES (1, 7, 0x11110001, 1, 5, 0), (2, 8, 0x11110100, 2, 5, 0),\n"
                              "(3, 7, 0x22220001, 3, 5, 0);";
const std::string base_outcome = "1@1 2@2 3@3";

std::string put_row(std::string_view verb, std::string_view guid, int x) {
  return fmt::format("{}{}VALUES ({}, 9, 0x11110001, {}, 5, 0)", verb, into_instances, guid, x);
}

/// `guid@x` of each row that is left when a patch follows the base file, or else the error.
std::string patched(const std::string& patch) {
  const Result<ImportedRows> imported = import_texts({base_file, patch});
  if (!imported) return imported.error().message;
  std::string text;
  for (const SpawnRow& row : imported->rows) {
    text += fmt::format("{}{}@{}", text.empty() ? "" : " ", row.guid, row.pose.origin.x);
  }
  return text;
}

using PatchCases = std::initializer_list<std::pair<std::string, std::string>>;

void expect_outcomes(PatchCases cases) {
  for (const auto& [patch, outcome] : cases) EXPECT_EQ(patched("--\n" + patch), outcome) << patch;
}

void expect_patch_refusals(PatchCases cases) {
  for (const auto& [patch, cause] : cases) {
    EXPECT_THAT(patched("--\n" + patch),
                testing::AllOf(testing::StartsWith("in2:2: "), testing::HasSubstr(cause)))
        << patch;
  }
}

TEST(ImportSql, APatchTakesThePlaceOfALandblock) {
  const std::string wipe = "DELETE FROM `landblock_instance` WHERE `landblock` = 0x1111;\n";
  expect_outcomes({
      {wipe + put_row("INSERT", "1", 9) + ";", "3@3 1@9"},
      {wipe + put_row("INSERT", "7", 9) + ";", "3@3 7@9"},
      {wipe + put_row("INSERT", "1", 9) + ";" + wipe, "3@3"},
      {put_row("INSERT", "4", -9000) + ";" + wipe, "3@3"},
      {put_row("INSERT", "4", 4) + ";\xEF\xBB\xBF" + put_row("INSERT", "5", 5) +
           "; -- end\xEF\xBB\xBF" + put_row("INSERT", "6", 6),
       base_outcome + " 4@4 5@5 6@6"},
  });
}

TEST(ImportSql, DeletesWhatAConditionMatches) {
  for (const auto& [condition, outcome] : PatchCases{
           {"guid = 2", "1@1 3@3"},
           {"guid = '2' LIMIT 1", "1@1 3@3"},
           {"guid IN (3, 1, 1, 9)", "2@2"},
           {"guid NOT IN (1)", "1@1"},
           {"guid BETWEEN 2 AND 3", "1@1"},
           {"guid BETWEEN 3 AND 2", base_outcome},
           {"guid > 1 AND guid < 3", "1@1 3@3"},
           {"guid>=2 AND guid<=2", "1@1 3@3"},
           {"guid <> 2", "2@2"},
           {"guid = 1 OR guid != 1 AND landblock = 0x2222", "2@2"},
           {"(guid = 1 OR guid = 3) AND NOT landblock = 0x2222", "2@2 3@3"},
           {"landblock_instance.`Weenie_Class_Id` = 7", "2@2"},
           {"obj_Cell_Id = 0x11110100", "1@1 3@3"},
           {"obj_Cell_Id >> 16 = 4369", "3@3"},
           {"origin_X > 1.5 AND origin_Z > -1", "1@1"},
           {"1 = 1", ""},
           {"0", base_outcome},
       }) {
    expect_outcomes({{"DELETE FROM landblock_instance WHERE " + condition + ";", outcome}});
  }
}

TEST(ImportSql, EmptiesTheTable) {
  const std::string row = put_row("INSERT", "NULL", 9) + ";";
  expect_outcomes({
      {"DELETE FROM landblock_instance;" + row, "4@9"},
      {"TRUNCATE TABLE landblock_instance;" + row, "1@9"},
      {"DROP TABLE IF EXISTS weenie, `landblock_instance`;", ""},
      {"USE w; " + row + "DROP DATABASE w;", ""},
      {"CREATE OR REPLACE TABLE landblock_instance (obj_cell_id int, origin_x float, origin_y "
       "float,"
       "origin_z float, guid int AUTO_INCREMENT, PRIMARY KEY (guid)) AUTO_INCREMENT=50 "
       "/*!50100 PARTITION BY HASH (guid) */;"
       "INSERT INTO landblock_instance VALUES (0x11110001, 9, 5, 0, NULL);",
       "50@9"},
  });
}

TEST(ImportSql, ResolvesADuplicateKey) {
  const std::string upsert = put_row("INSERT", "2", 9) + " ON DUPLICATE KEY UPDATE ";
  expect_outcomes({
      {put_row("REPLACE", "2", 9) + ";", "1@1 2@9 3@3"},
      {put_row("REPLACE", "4", 9) + ";", base_outcome + " 4@9"},
      {put_row("INSERT IGNORE", "2", 9) + ";", base_outcome},
      {upsert + "origin_X = VALUES(origin_X), last_Modified = NOW();", "1@1 2@9 3@3"},
      {upsert + "origin_X = 6;", "1@1 2@6 3@3"},
      {upsert + "guid = guid;", base_outcome},
      {put_row("INSERT", "2", 9) + ";", "in2:2: duplicate guid 0x00000002: in:1 has it too"},
  });
}

TEST(ImportSql, Updates) {
  expect_outcomes({
      {"UPDATE IGNORE landblock_instance SET origin_X = 99;", "1@99 2@99 3@99"},
      {"UPDATE landblock_instance SET origin_X = -4, origin_Y = 1 WHERE guid = 2;", "1@1 2@-4 3@3"},
      {"DELETE FROM landblock_instance WHERE landblock = 1;"
       "UPDATE landblock_instance SET obj_Cell_Id = 0x22220001 WHERE guid = 1;"
       "DELETE FROM landblock_instance WHERE landblock = 0x2222;",
       "2@2"},
  });
}

TEST(ImportSql, AColumnSetFromItselfMustStandAlone) {
  const std::string update = "UPDATE landblock_instance SET origin_X = origin_X";
  expect_outcomes({{update + ";", base_outcome}, {update + " WHERE guid = 1;", base_outcome}});
  expect_patch_refusals({{update + " DIV 2;", "not a plain number"},
                         {update + " MOD 2, origin_Y = 1;", "not a plain number"}});
}

TEST(ImportSql, GivesEachRowWithoutAGuidItsOwn) {
  expect_outcomes({
      {"INSERT INTO landblock_instance (obj_Cell_Id, origin_X, origin_Y, origin_Z) VALUES "
       "(0x11110001, 8, 5, 0), (0x11110001, 9, 5, 0);",
       base_outcome + " 4@8 5@9"},
      {put_row("INSERT", "0", 8) + ";" + put_row("REPLACE", "DEFAULT", 9),
       base_outcome + " 4@8 5@9"},
      // A database would refuse the second row.
      {put_row("INSERT", "NULL", 8) + ";" + put_row("INSERT", "4", 9), base_outcome + " 5@8 4@9"},
  });
}

TEST(ImportSql, RunsVersionedComments) {
  expect_outcomes({
      {"/*!40000 " + put_row("INSERT", "4", 4) + " */;", base_outcome + " 4@4"},
      {"DELETE FROM landblock_instance /*!WHERE guid = 1*/;", "2@2 3@3"},
      {"/*M!100100 TRUNCATE landblock_instance */;", ""},
      {"/*M!999999\\- enable the sandbox mode */ /* TRUNCATE landblock_instance */;", base_outcome},
  });
}

TEST(ImportSql, PassesOverWhatLeavesTheRowsAlone) {
  for (const char* statement : {
           "DELIMITER ;;\nCREATE DEFINER=`a`@`b` PROCEDURE p() BEGIN DECLARE n int;\n"
           "IF n THEN DELETE FROM landblock_instance; END IF; SELECT 1 INTO n; END ;;\nDELIMITER "
           ";\n",
           "delimiter $$\nCREATE FUNCTION f() RETURNS int RETURN CASE WHEN 1 THEN 2 END$$\n"
           "CREATE PROCEDURE q() BEGIN SELECT '$$'; END; SELECT 1;\ndelimiter ;\n",
           "DELIMITER //\n/*!50003 CREATE*/ /*!50003 TRIGGER t BEFORE INSERT ON weenie FOR EACH "
           "ROW "
           "IF 1 THEN SET NEW.type = 1; END IF */ //\nDELIMITER ;\n",
           "/*!50001 CREATE ALGORITHM=UNDEFINED */ /*!50001 VIEW v AS SELECT guid FROM "
           "landblock_instance */;",
           "/*!40000 ALTER TABLE `landblock_instance` DISABLE KEYS */;",
           "ALTER TABLE landblock_instance ADD KEY k (landblock), MODIFY guid int AUTO_INCREMENT;",
           "ALTER TABLE link ADD FOREIGN KEY (a) REFERENCES landblock_instance (guid) ON DELETE "
           "CASCADE;",
           "DELETE FROM link WHERE a IN (SELECT guid FROM landblock_instance);",
           "DELETE l FROM link l JOIN landblock_instance i ON l.a = i.guid;",
           "UPDATE link l JOIN landblock_instance AS i ON l.a = i.guid SET l.b = i.guid;",
           "UPDATE landblock_instance SET last_Modified = NOW() WHERE guid % 2;",
           "INSERT INTO link VALUES (1, REPLACE('a', 'b', 'c')) ON DUPLICATE KEY UPDATE b = 2;",
           "LOAD DATA INFILE 'f' REPLACE INTO TABLE link; TRUNCATE link; DROP TABLE link;",
           "DROP TEMPORARY TABLE IF EXISTS landblock_instance;",
           "/*!50717 SELECT 1 INTO @a */; /*!50717 PREPARE s FROM @b */; /*!50717 EXECUTE s */;",
       }) {
    expect_outcomes({{statement + put_row("INSERT", "4", 4) + ";", base_outcome + " 4@4"}});
  }
}

TEST(ImportSql, RefusesWhatItCannotApply) {
  const std::string where = "DELETE FROM landblock_instance WHERE ";
  expect_patch_refusals({
      {where + "last_Modified < '2005-01-01';", R"(a condition on "last_modified")"},
      {where + "guid IN (SELECT a FROM link);", R"(a condition with "select")"},
      {where + "guid = 1 + 1;", R"(a condition with "+")"},
      {where + "guid = 1--1;", R"(a condition with "-")"},
      {where + "guid = '0x1';", R"(a condition with "0x1")"},
      {where + "guid =", "expected the rest of the condition"},
      {where + std::string(1000, '('), "nested over 64 deep"},
      {where + "guid > 0 LIMIT 1;", "picks among 3 rows"},
      {where + "guid > 0 ORDER BY guid LIMIT 1;", "ORDER BY"},
      {"INSERT INTO landblock_instance (obj_cell_id, origin_x, origin_y, origin_z) VALUES "
       "(1, 1, 1, 1);" +
           where + "weenie_Class_Id = 7;",
       "has no weenie class"},
      {"DELETE i FROM link l JOIN landblock_instance i ON l.a = i.guid;", "DELETE with a join"},
      {"DELETE FROM i.* USING landblock_instance AS i, link;", "DELETE with a join"},
      {"UPDATE weenie w JOIN landblock_instance i ON 1 SET i.origin_X = 9;", "UPDATE with a join"},
      {"UPDATE weenie, landblock_instance SET origin_X = 9;", "UPDATE with a join"},
      {"UPDATE landblock_instance SET origin_X = origin_X + 1;", "not a plain number"},
      {"UPDATE landblock_instance SET origin_X = 1 + 1;", "not a plain number"},
      {"UPDATE landblock_instance SET guid = 9 WHERE guid = 1;", "a change of guid"},
      {"UPDATE landblock_instance SET orign_X = 9;", R"(the column "orign_x")"},
      {"UPDATE landblock_instance SET origin_X = -9000;", "off the map"},
      {"INSERT INTO landblock_instance SELECT * FROM old;", R"(an INSERT with "select")"},
      {"LOAD DATA INFILE 'f' INTO TABLE w.landblock_instance;", "LOAD DATA"},
      {"CREATE TABLE landblock_instance AS SELECT * FROM old;", "filled from another"},
      {"CREATE TEMPORARY TABLE landblock_instance (guid int);", "a temporary table"},
      {"RENAME TABLE old TO landblock_instance;", "RENAME"},
      {"ALTER TABLE old RENAME TO landblock_instance;", "moves rows"},
      {"ALTER TABLE landblock_instance RENAME TO old;", R"(with "rename")"},
      {"ALTER TABLE landblock_instance MODIFY origin_X int;", R"(the column "origin_x")"},
      {"ALTER TABLE landblock_instance ADD a int FIRST; INSERT INTO landblock_instance VALUES "
       "(4,1,0x11110100,0,0,0,1,0,0,0,0,'');",
       "cannot tell the columns"},
      {"DROP DATABASE w;", "no USE says"},
      {"USE a;" + where + "0; TRUNCATE b.landblock_instance;", R"(databases "a" and "b")"},
      {"BEGIN; TRUNCATE link; ROLLBACK;", "ROLLBACK"},
      {"CALL p();", "CALL"},
      {"PREPARE s FROM @text;", "a prepared statement"},
      {"SOURCE other.sql;", "give that file as an argument"},
      {"CREATE VIEW v AS SELECT * FROM landblock_instance; DELETE FROM v;", R"("view v" of in2:2)"},
      {"CREATE TRIGGER t AFTER DELETE ON weenie FOR EACH ROW DELETE FROM landblock_instance;"
       "DELETE FROM weenie;",
       R"("trigger t")"},
      {"CREATE FUNCTION f() RETURNS int BEGIN DELETE FROM landblock_instance; RETURN 1; END;"
       "SELECT f();",
       R"(a call of "f")"},
      {"CREATE PROCEDURE p() BEGIN SELECT 1;" + base_file, "never closed"},
      {"/*!40000 SET a = 1;", "a comment is never closed"},
  });
}

TEST(ImportSql, ALostSemicolonHidesNoChange) {
  for (const std::string before :
       {"INSERT INTO link VALUES (1) ", "SET a = 1 ", "CREATE VIEW v AS SELECT 1 ",
        "CREATE PROCEDURE p() BEGIN END "}) {
    for (const char* change :
         {"DELETE FROM landblock_instance;", "UPDATE landblock_instance SET origin_X = 1;",
          "TRUNCATE landblock_instance;", "DROP TABLE landblock_instance;",
          "REPLACE landblock_instance VALUES (1);"}) {
      expect_patch_refusals({{before + change, R"(expected ";" before another statement)"}});
    }
  }
}

TEST(ImportSql, SaysWhatBecameOfRows) {
  const std::string patch = put_row("REPLACE", "1", 9) + ";\n" + put_row("INSERT IGNORE", "2", 9) +
                            ";\nBEGIN; DELETE FROM landblock_instance WHERE landblock = 0x1111;";
  EXPECT_THAT(must(import_texts({base_file, patch, "SET a = 1; -- insert ", "-- "})).remarks,
              testing::ElementsAre("replaced: 1 row, at in2:1",
                                   "left out by INSERT IGNORE, for a guid in use: 1 row, at in2:2",
                                   "deleted: 2 rows, the first at in2:3",
                                   testing::HasSubstr("has no COMMIT"),
                                   "in3: has no landblock_instance rows (2 files like it)"));
}

// Without the indexes this tests billions of rows, and takes minutes.
TEST(ImportSql, ManyDeletesDoNotEachScanTheTable) {
  constexpr std::uint32_t rows = 200'000;
  std::string base = "INSERT" + into_instances + "VALUES ";
  std::string patch;
  for (std::uint32_t row = 0; row < rows; ++row) {
    const std::uint32_t landblock = row / 1000 * 256 + row / 4 % 250;
    base +=
        fmt::format("({},1,0x{:04X}0100,0,0,0){}", row + 1, landblock, row + 1 < rows ? ',' : ';');
    if (row % 4 != 0) continue;
    patch += "DELETE FROM landblock_instance WHERE ";
    patch += row % 8 == 0 ? fmt::format("landblock = {};", landblock)
                          : fmt::format("guid > {} AND guid <= {};", row, row + 1);
  }
  EXPECT_EQ(must(import_texts({base, patch})).rows.size(), rows / 8 * 3);
}

}  // namespace
}  // namespace cellstep::formats
