-- Times are UTC. Text that is compared is VARBINARY, because collations ignore letter case or trailing spaces.
-- Each statement can run twice, because MySQL cannot roll back a migration that a crash cut short.

CREATE TABLE IF NOT EXISTS sales (
  id              CHAR(8) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  number          BIGINT NOT NULL AUTO_INCREMENT UNIQUE,
  version         BIGINT NOT NULL,
  switch_position VARCHAR(16) NOT NULL,
  -- The sale has ended, its queue is empty and its keys in Redis are gone.
  closed          BOOLEAN NOT NULL,
  stock           INT NOT NULL,
  buckets         INT NOT NULL,
  shard_database  INT NOT NULL,
  shard_table     INT NOT NULL,
  terms           TEXT NOT NULL,
  -- In hex. Only a draw uses it, and shows it to nobody until it is drawn.
  seed            CHAR(64) CHARACTER SET ascii NOT NULL,
  drawn           BOOLEAN NOT NULL DEFAULT FALSE,
  idempotency_key VARBINARY(128) UNIQUE,
  request_digest  CHAR(64) NOT NULL,
  created_at      DATETIME(3) NOT NULL,
  KEY by_closed (closed)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

CREATE TABLE IF NOT EXISTS stock_adjustments (
  sale_id         CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  number          BIGINT NOT NULL,
  idempotency_key VARBINARY(128) NOT NULL,
  delta           INT NOT NULL,
  status          VARCHAR(16) NOT NULL,
  created_at      DATETIME(3) NOT NULL,
  PRIMARY KEY (sale_id, number),
  UNIQUE KEY by_key (sale_id, idempotency_key)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

-- Each change gives its row the next revision, and a lifted ban keeps its row, so copies can follow by revision.
CREATE TABLE IF NOT EXISTS blacklist (
  id         BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  type       VARCHAR(8) NOT NULL,
  value      VARBINARY(512) NOT NULL,
  reason     VARCHAR(255),
  expires_at DATETIME(3),
  created_at DATETIME(3) NOT NULL,
  lifted     BOOLEAN NOT NULL,
  revision   BIGINT NOT NULL UNIQUE,
  UNIQUE KEY by_ban (type, value)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

-- One row. Writers lock it, so revisions are committed in their order.
CREATE TABLE IF NOT EXISTS blacklist_revision (
  id       INT PRIMARY KEY,
  revision BIGINT NOT NULL
) ENGINE = InnoDB;

INSERT INTO blacklist_revision VALUES (1, 0) ON DUPLICATE KEY UPDATE id = id;

CREATE TABLE IF NOT EXISTS audit_log (
  id       CHAR(26) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  at       DATETIME(3) NOT NULL,
  operator VARCHAR(128) NOT NULL,
  action   VARCHAR(32) NOT NULL,
  target   VARCHAR(32) NOT NULL,
  details  TEXT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;
