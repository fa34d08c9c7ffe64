-- Each change is chosen at run time, so that this file can run again after a crash.

-- The W3C traceparent of the request that caused the event, if it was sampled.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'event_outbox' AND column_name = 'trace'),
  'DO 0', 'ALTER TABLE event_outbox ADD COLUMN trace CHAR(55) CHARACTER SET ascii');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.statistics
    WHERE table_schema = DATABASE() AND table_name = 'audit_log' AND index_name = 'by_target'),
  'DO 0', 'ALTER TABLE audit_log ADD KEY by_target (target)');
PREPARE change_once FROM @change;
EXECUTE change_once;

-- erasures rises whenever buyers' ids in the sale are replaced. retention_stage is 1 once its personal data is gone, and 2 once its
-- orders are. Until retention_after, an instance is working on it or some of its orders must be kept. removed_units are the
-- sold units of the orders that are gone.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'ledger_sales' AND column_name = 'erasures'),
  'DO 0', 'ALTER TABLE ledger_sales
    ADD COLUMN erasures BIGINT NOT NULL DEFAULT 0, ADD COLUMN closed_at DATETIME(3),
    ADD COLUMN retention_stage INT NOT NULL DEFAULT 0, ADD COLUMN retention_after DATETIME(3),
    ADD COLUMN removed_units INT NOT NULL DEFAULT 0, ADD KEY by_retention (retention_stage, closed_at)');
PREPARE change_once FROM @change;
EXECUTE change_once;

-- The money of the orders that retention has removed, which still counts in their sale's books.
CREATE TABLE IF NOT EXISTS removed_payments (
  sale_id  CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  currency CHAR(3) NOT NULL,
  received DECIMAL(30) NOT NULL,
  refunded DECIMAL(30) NOT NULL,
  PRIMARY KEY (sale_id, currency)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;
