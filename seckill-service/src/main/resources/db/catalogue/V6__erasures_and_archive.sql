-- Each change is chosen at run time, so that this file can run again after a crash.

-- An erasure that has begun. The ledger forgets whose orders they were before Redis does, so the plan keeps that until both are done.
CREATE TABLE IF NOT EXISTS erasures (
  buyer_id   VARBINARY(512) PRIMARY KEY,
  operator   VARCHAR(128) NOT NULL,
  plan       LONGTEXT NOT NULL,
  created_at DATETIME(3) NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.statistics
    WHERE table_schema = DATABASE() AND table_name = 'audit_log' AND index_name = 'by_target'),
  'DO 0', 'ALTER TABLE audit_log ADD KEY by_target (target)');
PREPARE change_once FROM @change;
EXECUTE change_once;

-- An archived sale is closed, and is no longer in the feed or in the gateways' memory.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'sales' AND column_name = 'archived'),
  'DO 0', 'ALTER TABLE sales ADD COLUMN archived BOOLEAN NOT NULL DEFAULT FALSE, ADD KEY by_archived (closed, archived, number)');
PREPARE change_once FROM @change;
EXECUTE change_once;

-- What the gateways still know of an archived sale. in_feed is true until its entries in the feed have been deleted.
CREATE TABLE IF NOT EXISTS archived_sales (
  id           CHAR(8) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  version      BIGINT NOT NULL,
  start_millis BIGINT NOT NULL,
  campaign_id  CHAR(8) CHARACTER SET ascii COLLATE ascii_bin,
  visibility   VARCHAR(8) CHARACTER SET ascii NOT NULL,
  in_feed      BOOLEAN NOT NULL,
  KEY by_in_feed (in_feed)
) ENGINE = InnoDB;

-- One row, which counts every archiving of a sale. Writers lock it, so revisions are committed in their order.
CREATE TABLE IF NOT EXISTS archive_revision (
  id       INT PRIMARY KEY,
  revision BIGINT NOT NULL
) ENGINE = InnoDB;
INSERT INTO archive_revision VALUES (1, 0) ON DUPLICATE KEY UPDATE id = id;
