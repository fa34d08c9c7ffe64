-- Times are UTC. Text that is compared is VARBINARY, because collations ignore letter case or trailing spaces.
-- Each statement can run twice, because MySQL cannot roll back a migration that a crash cut short.

CREATE TABLE IF NOT EXISTS ledger_sales (
  id                     CHAR(8) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  shard_table            INT NOT NULL,
  buckets                INT NOT NULL,
  version                BIGINT NOT NULL,
  product_id             VARCHAR(128) NOT NULL,
  currency               CHAR(3) NOT NULL,
  one_per_buyer          BOOLEAN NOT NULL,
  allow_rebuy            BOOLEAN NOT NULL,
  payment_window_seconds INT NOT NULL,
  payment_grace_seconds  INT NOT NULL,
  hold_expiry            BOOLEAN NOT NULL,
  buyer_refunds          BOOLEAN NOT NULL,
  voucher                BOOLEAN NOT NULL,
  shop_id                VARCHAR(128),
  valid_until            DATETIME(3),
  ended                  BOOLEAN NOT NULL,
  waitlist               BOOLEAN NOT NULL,
  -- Of a draw: its seed in hex, and its time for as long as it has not been made.
  seed                   CHAR(64) CHARACTER SET ascii,
  draws_at               DATETIME(3),
  -- Entries that were in no draw.
  arrivals               BIGINT NOT NULL DEFAULT 0,
  -- NULL, then DUE once the last claim is written, then SENT with the closing event.
  closing                VARCHAR(8),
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
  KEY by_closing (closing),
  CONSTRAINT never_oversold CHECK (allocated BETWEEN 0 AND stock)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

CREATE TABLE IF NOT EXISTS orders_0 (
  id             CHAR(32) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  sale_id        CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  buyer_id       VARBINARY(512) NOT NULL,
  -- Empty unless the sale allows a buyer one order for each idempotency key.
  claim_key      VARBINARY(128) NOT NULL DEFAULT '',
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
  -- A voucher's, once it is paid.
  code           CHAR(16) CHARACTER SET ascii COLLATE ascii_bin,
  redeemed_at    DATETIME(3),
  refund_id      CHAR(26) CHARACTER SET ascii COLLATE ascii_bin,
  refunding_at   DATETIME(3),
  refunded_at    DATETIME(3),
  UNIQUE KEY one_live_order (buyer_id, sale_id, claim_key, live),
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

-- A table of its own, so that orders for goods pay for no index on the code.
CREATE TABLE IF NOT EXISTS voucher_codes (
  code           CHAR(16) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  order_id       CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  sale_id        CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  -- The idempotency key of the request that redeemed it.
  redemption_key VARBINARY(128),
  KEY by_sale (sale_id)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS payments (
  id          CHAR(26) CHARACTER SET ascii COLLATE ascii_bin NOT NULL UNIQUE,
  order_id    CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  payment_id  VARBINARY(512) NOT NULL,
  sale_id     CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  amount      BIGINT NOT NULL,
  currency    CHAR(3) NOT NULL,
  method      VARCHAR(64),
  outcome     VARCHAR(16) NOT NULL,
  received_at DATETIME(3) NOT NULL,
  PRIMARY KEY (order_id, payment_id),
  KEY by_outcome (outcome, id),
  KEY by_sale (sale_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

CREATE TABLE IF NOT EXISTS refunds (
  id         CHAR(26) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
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
  KEY by_status (status),
  KEY by_sale (sale_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

-- Events that Kafka has not acknowledged yet.
CREATE TABLE IF NOT EXISTS event_outbox (
  id      BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  sale_id CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  body    TEXT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

CREATE TABLE IF NOT EXISTS audit_log (
  id       CHAR(26) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  at       DATETIME(3) NOT NULL,
  operator VARCHAR(128) NOT NULL,
  action   VARCHAR(32) NOT NULL,
  target   VARCHAR(32) NOT NULL,
  details  TEXT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

-- A sale's line, in the order of the tickets. A buyer who joins again after the draw gets another row.
CREATE TABLE IF NOT EXISTS entries (
  sale_id    CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  -- 0 and the HMAC of the buyer's id; or 1 and the number of arrival, for an entry that was in no draw.
  ticket     VARBINARY(33) NOT NULL,
  buyer_id   VARBINARY(512) NOT NULL,
  -- The id that its order has, or will have.
  order_id   CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  quantity   INT NOT NULL,
  reference  VARCHAR(128),
  status     VARCHAR(16) CHARACTER SET ascii NOT NULL,
  entered_at DATETIME(3) NOT NULL,
  PRIMARY KEY (sale_id, ticket),
  KEY by_buyer (sale_id, buyer_id),
  -- MySQL sorts the whole line unless the ticket is named here.
  KEY by_status (sale_id, status, ticket)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;
