-- Each change is chosen at run time, so that this file can run again after a crash.

-- A buyer's try at paying an order through a provider. It is stored before the provider hears of it.
CREATE TABLE IF NOT EXISTS payment_attempts (
  id            CHAR(32) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  order_id      CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  sale_id       CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  provider      VARCHAR(16) NOT NULL,
  channel       VARCHAR(16) NOT NULL,
  amount        BIGINT NOT NULL,
  currency      CHAR(3) NOT NULL,
  -- JSON: what is passed on to the provider, and then what it gave for the buyer.
  options       TEXT NOT NULL,
  started       TEXT,
  status        VARCHAR(16) NOT NULL,
  created_at    DATETIME(3) NOT NULL,
  pay_by        DATETIME(3) NOT NULL,
  latest_pay_by DATETIME(3) NOT NULL,
  closing_at    DATETIME(3),
  -- When the provider is next asked about it, and how often that has been done.
  next_call_at  DATETIME(3),
  calls         INT NOT NULL DEFAULT 0,
  KEY by_order (order_id),
  KEY by_next_call (next_call_at),
  KEY by_sale (sale_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'ledger_sales' AND column_name = 'shipping_fee'),
  'DO 0', 'ALTER TABLE ledger_sales
    ADD COLUMN shipping_fee BIGINT NOT NULL DEFAULT 0, ADD COLUMN needs_delivery BOOLEAN NOT NULL DEFAULT FALSE');
PREPARE change_once FROM @change;
EXECUTE change_once;

-- The provider is null for a payment that came through the webhook.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'payments' AND column_name = 'provider'),
  'DO 0', 'ALTER TABLE payments ADD COLUMN provider VARCHAR(16), ADD COLUMN paid_at DATETIME(3), ADD COLUMN fee BIGINT');
PREPARE change_once FROM @change;
EXECUTE change_once;

-- A payment may have several refunds. The request key is empty for the refund of all that is left. Otherwise it is k:
-- and the operator's idempotency key, or p: and the provider's id of a refund that was begun there.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'refunds' AND column_name = 'request_key'),
  'DO 0', 'ALTER TABLE refunds
    ADD COLUMN request_key VARBINARY(520) NOT NULL DEFAULT '''', ADD COLUMN quantity INT,
    ADD COLUMN provider VARCHAR(16), ADD COLUMN provider_refund_id VARCHAR(128), ADD COLUMN provider_stage VARCHAR(16),
    ADD COLUMN retries INT NOT NULL DEFAULT 0, ADD COLUMN calls INT NOT NULL DEFAULT 0,
    ADD COLUMN next_call_at DATETIME(3), ADD COLUMN last_error VARCHAR(255),
    DROP KEY one_per_payment, ADD UNIQUE KEY one_per_request (order_id, payment_id, request_key),
    ADD KEY by_next_call (next_call_at)');
PREPARE change_once FROM @change;
EXECUTE change_once;

-- JSON: the address, the parts of the total and the like. It is null for most orders, which then cost no more to write.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_0' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_0 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_1' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_1 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_2' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_2 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_3' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_3 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_4' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_4 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_5' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_5 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_6' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_6 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_7' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_7 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_8' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_8 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_9' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_9 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_10' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_10 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_11' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_11 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_12' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_12 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_13' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_13 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_14' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_14 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;

SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'orders_15' AND column_name = 'details'),
  'DO 0', 'ALTER TABLE orders_15 ADD COLUMN details TEXT');
PREPARE change_once FROM @change;
EXECUTE change_once;
