-- A draw with a beacon keeps the signature that it was made with, in hex, or the reason why it is late.
-- MySQL has no ADD COLUMN IF NOT EXISTS, so the change is chosen at run time. It can then run again after a crash.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'sales' AND column_name = 'beacon_signature'),
  'DO 0', 'ALTER TABLE sales ADD COLUMN beacon_signature CHAR(96) CHARACTER SET ascii,
    ADD COLUMN beacon_problem VARCHAR(16) CHARACTER SET ascii');
PREPARE change_once FROM @change;
EXECUTE change_once;
