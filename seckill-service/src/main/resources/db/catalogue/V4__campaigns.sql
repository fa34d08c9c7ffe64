-- Each change is chosen at run time, so that this file can run again after a crash.

CREATE TABLE IF NOT EXISTS campaigns (
  id              CHAR(8) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  number          BIGINT NOT NULL AUTO_INCREMENT UNIQUE,
  shard_database  INT NOT NULL,
  buckets         INT NOT NULL,
  -- JSON, with the version.
  terms           TEXT NOT NULL,
  currency        CHAR(3),
  idempotency_key VARBINARY(128) UNIQUE,
  request_digest  CHAR(64) NOT NULL,
  created_at      DATETIME(3) NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

-- A sale has a copy of its campaign's terms, so that its one version covers all that Redis and the ledger must learn.
-- Until loading_until, the reconciler leaves a new sale to the import that is loading it.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'sales' AND column_name = 'campaign_id'),
  'DO 0', 'ALTER TABLE sales
    ADD COLUMN campaign_id CHAR(8) CHARACTER SET ascii COLLATE ascii_bin, ADD COLUMN campaign_terms TEXT,
    ADD COLUMN loading_until DATETIME(3), ADD KEY by_campaign (campaign_id, closed)');
PREPARE change_once FROM @change;
EXECUTE change_once;
