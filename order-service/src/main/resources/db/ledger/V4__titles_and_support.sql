-- MySQL has no ADD COLUMN IF NOT EXISTS, so each change is chosen at run time. It can then run again after a crash.

-- The title is null until the seckill service has sent it for a sale from release 0.1.0.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'ledger_sales' AND column_name = 'title'),
  'DO 0', 'ALTER TABLE ledger_sales ADD COLUMN title VARCHAR(255)');
PREPARE change_once FROM @change;
EXECUTE change_once;

-- An entry with a limit is passed over if the unit price is higher at its turn.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'entries' AND column_name = 'max_price'),
  'DO 0', 'ALTER TABLE entries ADD COLUMN max_price BIGINT');
PREPARE change_once FROM @change;
EXECUTE change_once;

-- The count of undone redemptions gives the events of each further redemption their own ids.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'voucher_codes' AND column_name = 'undone'),
  'DO 0', 'ALTER TABLE voucher_codes ADD COLUMN undone INT NOT NULL DEFAULT 0');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.statistics
    WHERE table_schema = DATABASE() AND table_name = 'payments' AND index_name = 'by_payment_id'),
  'DO 0', 'ALTER TABLE payments ADD KEY by_payment_id (payment_id(64))');
PREPARE change_once FROM @change;
EXECUTE change_once;
