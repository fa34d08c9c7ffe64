-- Each change is chosen at run time, so that this file can run again after a crash.

-- The first start is that of the earliest access. It is null while the sale is a draft.
SET @change = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'ledger_sales' AND column_name = 'campaign_id'),
  'DO 0', 'ALTER TABLE ledger_sales
    ADD COLUMN campaign_id CHAR(8) CHARACTER SET ascii COLLATE ascii_bin, ADD COLUMN variant VARCHAR(128),
    ADD COLUMN max_units_per_buyer INT, ADD COLUMN max_units_per_product INT,
    ADD COLUMN starts_at DATETIME(3), ADD COLUMN first_start DATETIME(3),
    ADD COLUMN start_announced BOOLEAN NOT NULL DEFAULT FALSE,
    ADD KEY by_campaign (campaign_id), ADD KEY by_first_start (first_start)');
PREPARE change_once FROM @change;
EXECUTE change_once;

-- Whoever grants an order in a campaign holds its row's lock.
CREATE TABLE IF NOT EXISTS ledger_campaigns (
  id CHAR(8) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY
) ENGINE = InnoDB;

-- The live orders of campaigns, so that a buyer's units are one lookup, and not one in each of the 16 tables of orders.
CREATE TABLE IF NOT EXISTS campaign_orders (
  campaign_id CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  buyer_id    VARBINARY(512) NOT NULL,
  order_id    CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  product_id  VARBINARY(512) NOT NULL,
  quantity    INT NOT NULL,
  -- The limits under which the order was granted. The largest INT stands for no limit.
  per_buyer   INT NOT NULL,
  per_product INT NOT NULL,
  PRIMARY KEY (campaign_id, buyer_id, order_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;
