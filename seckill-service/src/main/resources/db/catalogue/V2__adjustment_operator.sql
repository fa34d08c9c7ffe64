-- MySQL has no ADD COLUMN IF NOT EXISTS, so the change is chosen at run time. It can then run again after a crash.

-- An adjustment is written to the audit log when its outcome is known, which may be after a crash, so it keeps its operator.
-- The operator is null in a row from release 0.1.0, which wrote the log when the adjustment was requested.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'stock_adjustments' AND column_name = 'operator'),
  'DO 0', 'ALTER TABLE stock_adjustments ADD COLUMN operator VARCHAR(128) CHARACTER SET utf8mb4');
PREPARE change_once FROM @change;
EXECUTE change_once;
