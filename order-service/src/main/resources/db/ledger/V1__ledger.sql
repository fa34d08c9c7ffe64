-- Times are UTC. Text that is compared is VARBINARY, because collations ignore letter case or trailing spaces.
-- Each statement can run twice, because MySQL cannot roll back a migration that a crash cut short.

CREATE TABLE IF NOT EXISTS ledger_sales (
  id                     CHAR(8) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  shard_table            INT NOT NULL,
  buckets                INT NOT NULL,
  version                BIGINT NOT NULL,
  product_id             VARCHAR(128) NOT NULL,
  currency               CHAR(3) NOT NULL,
  allow_rebuy            BOOLEAN NOT NULL,
  payment_window_seconds INT NOT NULL,
  payment_grace_seconds  INT NOT NULL,
  ended                  BOOLEAN NOT NULL,
  stock                  INT NOT NULL,
  allocated              INT NOT NULL DEFAULT 0,
  last_position          BIGINT NOT NULL DEFAULT 0,
  -- The last epoch handed to a rebuild, and the one whose claims are granted.
  issued_epoch           BIGINT NOT NULL DEFAULT 0,
  epoch                  BIGINT NOT NULL DEFAULT 0,
  -- Of the present epoch: units claimed, and claims that did not fit.
  received               BIGINT NOT NULL DEFAULT 0,
  rejected               BIGINT NOT NULL DEFAULT 0,
  -- The last stock adjustment decided, and the verdict.
  adjustment             BIGINT NOT NULL DEFAULT 0,
  adjustment_applied     BOOLEAN NOT NULL DEFAULT FALSE,
  CONSTRAINT never_oversold CHECK (allocated BETWEEN 0 AND stock)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

CREATE TABLE IF NOT EXISTS orders_0 (
  id             CHAR(32) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  sale_id        CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  buyer_id       VARBINARY(512) NOT NULL,
  quantity       INT NOT NULL,
  amount         BIGINT NOT NULL,
  currency       CHAR(3) NOT NULL,
  status         VARCHAR(16) NOT NULL,
  -- TRUE while the order holds units, else NULL, which a unique key lets repeat.
  live           BOOLEAN,
  -- NULL for a rejected claim.
  position       BIGINT,
  reference      VARCHAR(128),
  cancel_reason  VARCHAR(255),
  payment_method VARCHAR(64),
  created_at     DATETIME(3) NOT NULL,
  expires_at     DATETIME(3),
  -- The end of the window and the grace time; NULL once the order no longer awaits payment.
  due_at         DATETIME(3),
  paid_at        DATETIME(3),
  freed_at       DATETIME(3),
  UNIQUE KEY one_live_order (buyer_id, sale_id, live),
  KEY by_position (sale_id, position),
  KEY by_due_time (due_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

CREATE TABLE IF NOT EXISTS orders_1 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_2 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_3 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_4 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_5 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_6 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_7 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_8 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_9 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_10 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_11 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_12 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_13 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_14 LIKE orders_0;
CREATE TABLE IF NOT EXISTS orders_15 LIKE orders_0;

CREATE TABLE IF NOT EXISTS payments (
  order_id    CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  payment_id  VARBINARY(512) NOT NULL,
  sale_id     CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  amount      BIGINT NOT NULL,
  currency    CHAR(3) NOT NULL,
  method      VARCHAR(64),
  outcome     VARCHAR(16) NOT NULL,
  received_at DATETIME(3) NOT NULL,
  PRIMARY KEY (order_id, payment_id),
  KEY by_sale (sale_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

CREATE TABLE IF NOT EXISTS refunds (
  id         CHAR(32) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  order_id   CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  payment_id VARBINARY(512) NOT NULL,
  sale_id    CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  amount     BIGINT NOT NULL,
  currency   CHAR(3) NOT NULL,
  reason     VARCHAR(255) NOT NULL,
  status     VARCHAR(16) NOT NULL,
  created_at DATETIME(3) NOT NULL,
  settled_at DATETIME(3),
  UNIQUE KEY one_per_payment (order_id, payment_id),
  KEY by_sale (sale_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

-- Events that Kafka has not acknowledged yet.
CREATE TABLE IF NOT EXISTS event_outbox (
  id      BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  sale_id CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  body    TEXT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;
