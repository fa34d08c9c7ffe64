CREATE DATABASE `seckill_catalogue_real` /*!40100 DEFAULT CHARACTER SET utf8mb3 */;
CREATE TABLE seckill_catalogue_real.audit_log (
  `id` char(26) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `at` datetime(3) NOT NULL,
  `operator` varchar(128) NOT NULL,
  `action` varchar(32) NOT NULL,
  `target` varchar(32) NOT NULL,
  `details` text NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4brxax5tPR7zq9xlCn8Se6', '2026-12-26 11:17:32.889', 'local-operator', 'sale.create', 's04gbzrj', '{"terms":{"productId":"phone","kind":"GOODS","mode":"FIRST_COME","title":"手机 \\"Pro\\" 📱","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":29900,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:32.747Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":2,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000},"stock":10,"buckets":2}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4brxl9ThbDuSfnxm4vr0jS', '2026-12-26 11:17:33.261', 'local-operator', 'sale.adjust-stock', 's04gbzrj', '{"delta":5}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4brxolJnsqLN6D0ZSOp5Au', '2026-12-26 11:17:33.381', 'local-operator', 'sale.adjust-stock', 's04gbzrj', '{"delta":-2}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4brzhpPg15DMLexXD5VINp', '2026-12-26 11:17:35.725', 'local-operator', 'sale.create', 'sloddwvs', '{"terms":{"productId":"dinner","kind":"VOUCHER","mode":"FIRST_COME","title":"Dinner for two","subtitle":null,"rules":null,"imageUrl":null,"shopId":"shop-1","price":19900,"listPrice":null,"faceValue":39800,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:35.703Z","endsAt":"2200-01-01T00:00:00Z","validUntil":"2200-01-01T00:00:00Z","draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":true,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000},"stock":4,"buckets":2}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs02q6cl94KrL6V5sELRT', '2026-12-26 11:17:36.482', 'local-operator', 'sale.create', 'smbwgg6q', '{"terms":{"productId":"socks","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:36.460Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":false,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000},"stock":4,"buckets":2}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs0kgIEk7F7abaryyWdc9', '2026-12-26 11:17:37.120', 'local-operator', 'sale.create', 'svn42ewy', '{"terms":{"productId":"lamp","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:37.104Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":false,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":false,"maxClaimsPerSecond":10000,"burst":10000},"stock":2,"buckets":2}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs1pvoXEVXkPEqoNVmM33', '2026-12-26 11:17:38.611', 'local-operator', 'sale.create', 'sscwkm4o', '{"terms":{"productId":"kettle","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:38.594Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000},"stock":3,"buckets":2}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs204FyLCadsohqnjwLpD', '2026-12-26 11:17:38.980', 'local-operator', 'sale.end', 'sscwkm4o', '{}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs22cRjO2BE6vxzJAIUq3', '2026-12-26 11:17:39.060', 'local-operator', 'sale.create', 'scshu0wf', '{"terms":{"productId":"undrawn","kind":"GOODS","mode":"DRAW","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2199-12-31T00:00:00Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":true,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000},"stock":2,"buckets":2}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs2at5jpUUZ3DXcOQV8RY', '2026-12-26 11:17:39.365', 'local-operator', 'sale.create', 'snoyzn1m', '{"terms":{"productId":"drawn","kind":"GOODS","mode":"DRAW","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:47:39.352Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":true,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000},"stock":1,"buckets":2}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs2m24ejAB8YMe0Yjtwm0', '2026-12-26 11:17:39.770', 'local-operator', 'sale.edit', 'snoyzn1m', '{"startsAt":{"from":"2026-12-26T11:47:39.352Z","to":"2026-12-26T11:17:39.732Z"}}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs34fqrvk2r9rgXz8f7Cc', '2026-12-26 11:17:40.431', 'local-operator', 'sale.create', 's5g0t19a', '{"terms":{"productId":"watch","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:40.410Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000},"stock":2,"buckets":2}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs39txdjBRGyZbg7IU9OS', '2026-12-26 11:17:40.625', 'local-operator', 'blacklist.add', '1', '{"id":"1","type":"BUYER","value":"mallory","reason":null,"expiresAt":null,"createdAt":"2026-12-26T11:17:40.620Z"}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs3apAMq9GNDsw1RlxJN7', '2026-12-26 11:17:40.657', 'local-operator', 'blacklist.add', '2', '{"id":"2","type":"BUYER","value":"pardoned","reason":null,"expiresAt":null,"createdAt":"2026-12-26T11:17:40.650Z"}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs3bqMiyZx7H9g1gpyxis', '2026-12-26 11:17:40.694', 'local-operator', 'blacklist.lift', '2', '{"id":"2","type":"BUYER","value":"pardoned","reason":null,"expiresAt":null,"createdAt":"2026-12-26T11:17:40.650Z"}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs3fddDRYfnhWp44uT48K', '2026-12-26 11:17:40.825', 'local-operator', 'blacklist.add', '3', '{"id":"3","type":"IP","value":"192.0.2.0/24","reason":"A farm","expiresAt":"2200-01-01T00:00:00Z","createdAt":"2026-12-26T11:17:40.821Z"}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs3or7ClBbuMVYi2Pn7Dd', '2026-12-26 11:17:41.163', 'local-operator', 'sale.create', 'spiwnfrm', '{"terms":{"productId":"queued","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:41.145Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000},"stock":4,"buckets":2}');
INSERT INTO seckill_catalogue_real.audit_log VALUES ('a0my4bs3u8ss2pSUMir7E7TIan', '2026-12-26 11:17:41.360', 'local-operator', 'sale.create', 'sn60hgo2', '{"terms":{"productId":"freed","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:41.344Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000},"stock":2,"buckets":2}');
CREATE TABLE seckill_catalogue_real.blacklist (
  `id` bigint NOT NULL AUTO_INCREMENT,
  `type` varchar(8) NOT NULL,
  `value` varbinary(512) NOT NULL,
  `reason` varchar(255) DEFAULT NULL,
  `expires_at` datetime(3) DEFAULT NULL,
  `created_at` datetime(3) NOT NULL,
  `lifted` tinyint(1) NOT NULL,
  `revision` bigint NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `revision` (`revision`),
  UNIQUE KEY `by_ban` (`type`,`value`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4;
INSERT INTO seckill_catalogue_real.blacklist VALUES (1, 'BUYER', 'mallory', NULL, NULL, '2026-12-26 11:17:40.620', 0, 1);
INSERT INTO seckill_catalogue_real.blacklist VALUES (2, 'BUYER', 'pardoned', NULL, NULL, '2026-12-26 11:17:40.650', 1, 3);
INSERT INTO seckill_catalogue_real.blacklist VALUES (3, 'IP', '192.0.2.0/24', 'A farm', '2200-01-01 00:00:00', '2026-12-26 11:17:40.821', 0, 4);
CREATE TABLE seckill_catalogue_real.blacklist_revision (
  `id` int NOT NULL,
  `revision` bigint NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb3;
INSERT INTO seckill_catalogue_real.blacklist_revision VALUES (1, 4);
CREATE TABLE seckill_catalogue_real.flyway_schema_history (
  `installed_rank` int NOT NULL,
  `version` varchar(50) DEFAULT NULL,
  `description` varchar(200) NOT NULL,
  `type` varchar(20) NOT NULL,
  `script` varchar(1000) NOT NULL,
  `checksum` int DEFAULT NULL,
  `installed_by` varchar(100) NOT NULL,
  `installed_on` timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
  `execution_time` int NOT NULL,
  `success` tinyint(1) NOT NULL,
  PRIMARY KEY (`installed_rank`),
  KEY `flyway_schema_history_s_idx` (`success`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb3;
INSERT INTO seckill_catalogue_real.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '`seckill_catalogue_real`', NULL, 'root', '2026-12-26 11:17:28', 0, 1);
INSERT INTO seckill_catalogue_real.flyway_schema_history VALUES (1, '1', 'catalogue', 'SQL', 'V1__catalogue.sql', 1559839496, 'root', '2026-12-26 11:17:29', 284, 1);
CREATE TABLE seckill_catalogue_real.sales (
  `id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `number` bigint NOT NULL AUTO_INCREMENT,
  `version` bigint NOT NULL,
  `switch_position` varchar(16) NOT NULL,
  `closed` tinyint(1) NOT NULL,
  `stock` int NOT NULL,
  `buckets` int NOT NULL,
  `shard_database` int NOT NULL,
  `shard_table` int NOT NULL,
  `terms` text NOT NULL,
  `seed` char(64) CHARACTER SET ascii COLLATE ascii_general_ci NOT NULL,
  `drawn` tinyint(1) NOT NULL DEFAULT '0',
  `idempotency_key` varbinary(128) DEFAULT NULL,
  `request_digest` char(64) NOT NULL,
  `created_at` datetime(3) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `number` (`number`),
  UNIQUE KEY `idempotency_key` (`idempotency_key`),
  KEY `by_closed` (`closed`)
) ENGINE=InnoDB AUTO_INCREMENT=11 DEFAULT CHARSET=utf8mb4;
INSERT INTO seckill_catalogue_real.sales VALUES ('s04gbzrj', 1, 3, 'ON', 0, 13, 2, 1, 14, '{"productId":"phone","kind":"GOODS","mode":"FIRST_COME","title":"手机 \\"Pro\\" 📱","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":29900,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:32.747Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":2,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000}', 'ab615eb51c134599ddfc5fb529c4d11133878b44d191ec61d20bea428b95a025', 0, 'create-phone', '471b0ac5e42e89d3d4d3f726bdfa209065c687dcc2347e87a9749082d9aedf91', '2026-12-26 11:17:32.902');
INSERT INTO seckill_catalogue_real.sales VALUES ('s5g0t19a', 8, 1, 'ON', 0, 2, 2, 0, 3, '{"productId":"watch","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:40.410Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000}', '2f8c878bdc9cdccc79bfc686c8914d91103e43702d4b3c74a37eaec882127cee', 0, 'create-watch', 'a8bcdc85449aaa9faeb932848aa2441e1771bb1e32228fff51acfc40892fcc42', '2026-12-26 11:17:40.435');
INSERT INTO seckill_catalogue_real.sales VALUES ('scshu0wf', 6, 1, 'ON', 0, 2, 2, 1, 13, '{"productId":"undrawn","kind":"GOODS","mode":"DRAW","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2199-12-31T00:00:00Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":true,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000}', '7ec292092deee2da90fc9a89d14d3f5c732ca58d7a187c34c80e1c7a83ab114d', 0, 'create-undrawn', 'f59608208c6eb3a816a698162c9fa6f6089a00c32d960e19190809847a0738d5', '2026-12-26 11:17:39.063');
INSERT INTO seckill_catalogue_real.sales VALUES ('sloddwvs', 2, 1, 'ON', 0, 4, 2, 1, 13, '{"productId":"dinner","kind":"VOUCHER","mode":"FIRST_COME","title":"Dinner for two","subtitle":null,"rules":null,"imageUrl":null,"shopId":"shop-1","price":19900,"listPrice":null,"faceValue":39800,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:35.703Z","endsAt":"2200-01-01T00:00:00Z","validUntil":"2200-01-01T00:00:00Z","draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":true,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000}', '2097d784f8039fda072ebff64e2d9ba63d426df8069e0bb4228ce622680ae84b', 0, 'create-dinner', 'f2b43c7287708927c1d727e7d5ae38f07d7e5ac813a1afc7f7ece78aa7986f3a', '2026-12-26 11:17:35.727');
INSERT INTO seckill_catalogue_real.sales VALUES ('smbwgg6q', 3, 1, 'ON', 0, 4, 2, 0, 2, '{"productId":"socks","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:36.460Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":false,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000}', 'c8fbdb5866c90a332f9c642f25cad2efe5c25c0a4e70480476cf2b0ca66a12b1', 0, 'create-socks', '4f95751907a4294b2f067dbb7fef37ebbf72dc8ef14e6c82b4b3b436dd2a53f4', '2026-12-26 11:17:36.489');
INSERT INTO seckill_catalogue_real.sales VALUES ('sn60hgo2', 10, 1, 'ON', 0, 2, 2, 1, 7, '{"productId":"freed","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:41.344Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000}', 'd43e4bc724687b19372d658e04bf4748599b3e842b61bf82cab74159048be3c1', 0, 'create-freed', '88e7bff6e780faa963caa79ddcc6a885b03cc4f522608d08c62fe95e1443c6a4', '2026-12-26 11:17:41.362');
INSERT INTO seckill_catalogue_real.sales VALUES ('snoyzn1m', 7, 3, 'ON', 0, 1, 2, 0, 15, '{"productId":"drawn","kind":"GOODS","mode":"DRAW","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:17:39.732Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":true,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000}', '76c5d4e1a333eeb797ab99410bfabaaeb848d6934cb432e2da3b79636c8cac1d', 1, 'create-drawn', '817b1f3a680952417b417c57e4cb50207713a1374dd189ddc8e2a92730b53d5a', '2026-12-26 11:17:39.367');
INSERT INTO seckill_catalogue_real.sales VALUES ('spiwnfrm', 9, 1, 'ON', 0, 4, 2, 1, 8, '{"productId":"queued","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:41.145Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000}', '5c4101f0bfc5106976457bf5dc9ffca684fd34fdac087c057eba468cb59d7c77', 0, 'create-queued', 'b066b08982730a53c02a428a2cb83645943eb54e8ad49c5e75521a8a7b75e602', '2026-12-26 11:17:41.165');
INSERT INTO seckill_catalogue_real.sales VALUES ('sscwkm4o', 5, 2, 'ENDED', 1, 3, 2, 0, 14, '{"productId":"kettle","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:38.594Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000}', '18b0c682dc008e16cf8cc9769692de2d8df6a72863301a6522105d5d2a5ff387', 0, 'create-kettle', '5bc6ae57fd18ea2580b52f9975cb83d74b6f6b2010838ab6496231f096fb2cf3', '2026-12-26 11:17:38.612');
INSERT INTO seckill_catalogue_real.sales VALUES ('svn42ewy', 4, 1, 'ON', 0, 2, 2, 0, 3, '{"productId":"lamp","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:37.104Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":false,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":false,"maxClaimsPerSecond":10000,"burst":10000}', '4280d93ad5be4560d38101d8d63934f58bc421de30003ce88c9a95759a66be95', 0, 'create-lamp', '258cd80cee062b9c4fc6f782a82e6761e1bdb6f31569cd5311d7d90c0efc50b2', '2026-12-26 11:17:37.122');
CREATE TABLE seckill_catalogue_real.stock_adjustments (
  `sale_id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `number` bigint NOT NULL,
  `idempotency_key` varbinary(128) NOT NULL,
  `delta` int NOT NULL,
  `status` varchar(16) NOT NULL,
  `created_at` datetime(3) NOT NULL,
  PRIMARY KEY (`sale_id`,`number`),
  UNIQUE KEY `by_key` (`sale_id`,`idempotency_key`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
INSERT INTO seckill_catalogue_real.stock_adjustments VALUES ('s04gbzrj', 1, 'more', 5, 'APPLIED', '2026-12-26 11:17:33.259');
INSERT INTO seckill_catalogue_real.stock_adjustments VALUES ('s04gbzrj', 2, 'fewer', -2, 'APPLIED', '2026-12-26 11:17:33.380');
CREATE DATABASE `seckill_catalogue_shadow` /*!40100 DEFAULT CHARACTER SET utf8mb3 */;
CREATE TABLE seckill_catalogue_shadow.audit_log LIKE seckill_catalogue_real.audit_log;
INSERT INTO seckill_catalogue_shadow.audit_log VALUES ('a0my4bs2wzrQaemSd6AoWMVE3y', '2026-12-26 11:17:40.163', 'local-operator', 'sale.create', 'ssb86ce8', '{"terms":{"productId":"rehearsal","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:40.144Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000},"stock":3,"buckets":2}');
CREATE TABLE seckill_catalogue_shadow.blacklist (
  `id` bigint NOT NULL AUTO_INCREMENT,
  `type` varchar(8) NOT NULL,
  `value` varbinary(512) NOT NULL,
  `reason` varchar(255) DEFAULT NULL,
  `expires_at` datetime(3) DEFAULT NULL,
  `created_at` datetime(3) NOT NULL,
  `lifted` tinyint(1) NOT NULL,
  `revision` bigint NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `revision` (`revision`),
  UNIQUE KEY `by_ban` (`type`,`value`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
CREATE TABLE seckill_catalogue_shadow.blacklist_revision LIKE seckill_catalogue_real.blacklist_revision;
INSERT INTO seckill_catalogue_shadow.blacklist_revision VALUES (1, 0);
CREATE TABLE seckill_catalogue_shadow.flyway_schema_history LIKE seckill_catalogue_real.flyway_schema_history;
INSERT INTO seckill_catalogue_shadow.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '`seckill_catalogue_shadow`', NULL, 'root', '2026-12-26 11:17:28', 0, 1);
INSERT INTO seckill_catalogue_shadow.flyway_schema_history VALUES (1, '1', 'catalogue', 'SQL', 'V1__catalogue.sql', 1559839496, 'root', '2026-12-26 11:17:29', 372, 1);
CREATE TABLE seckill_catalogue_shadow.sales (
  `id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `number` bigint NOT NULL AUTO_INCREMENT,
  `version` bigint NOT NULL,
  `switch_position` varchar(16) NOT NULL,
  `closed` tinyint(1) NOT NULL,
  `stock` int NOT NULL,
  `buckets` int NOT NULL,
  `shard_database` int NOT NULL,
  `shard_table` int NOT NULL,
  `terms` text NOT NULL,
  `seed` char(64) CHARACTER SET ascii COLLATE ascii_general_ci NOT NULL,
  `drawn` tinyint(1) NOT NULL DEFAULT '0',
  `idempotency_key` varbinary(128) DEFAULT NULL,
  `request_digest` char(64) NOT NULL,
  `created_at` datetime(3) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `number` (`number`),
  UNIQUE KEY `idempotency_key` (`idempotency_key`),
  KEY `by_closed` (`closed`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4;
INSERT INTO seckill_catalogue_shadow.sales VALUES ('ssb86ce8', 1, 1, 'ON', 0, 3, 2, 1, 15, '{"productId":"rehearsal","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null,"imageUrl":null,"shopId":null,"price":19900,"listPrice":null,"faceValue":null,"currency":"CNY","entriesOpenAt":null,"startsAt":"2026-12-26T11:16:40.144Z","endsAt":"2200-01-01T00:00:00Z","validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1,"paymentGraceSeconds":0,"holdExpiry":true,"maxClaimsPerSecond":10000,"burst":10000}', '7057d71933c0b078967afbcf214e98f8c8b6b776b296b4eb567a442efe41fcbb', 0, 'create-rehearsal', 'de86c27402539a38f744e2104a09b2cf4c69a2966a85fccc4276df96d843438f', '2026-12-26 11:17:40.166');
CREATE TABLE seckill_catalogue_shadow.stock_adjustments LIKE seckill_catalogue_real.stock_adjustments;
CREATE DATABASE `seckill_orders_0_real` /*!40100 DEFAULT CHARACTER SET utf8mb3 */;
CREATE TABLE seckill_orders_0_real.audit_log LIKE seckill_catalogue_real.audit_log;
CREATE TABLE seckill_orders_0_real.entries (
  `sale_id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `ticket` varbinary(33) NOT NULL,
  `buyer_id` varbinary(512) NOT NULL,
  `order_id` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `quantity` int NOT NULL,
  `reference` varchar(128) DEFAULT NULL,
  `status` varchar(16) CHARACTER SET ascii COLLATE ascii_general_ci NOT NULL,
  `entered_at` datetime(3) NOT NULL,
  PRIMARY KEY (`sale_id`,`ticket`),
  KEY `by_buyer` (`sale_id`,`buyer_id`),
  KEY `by_status` (`sale_id`,`status`,`ticket`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
INSERT INTO seckill_orders_0_real.entries VALUES ('snoyzn1m', 0x0002b7a232d6f602298a5707a43b1ec384e88f20b9aa08952b5bd22e67e58d1e6c, 'hal', '0my4bs2kt00fsnoyzn1mLGxtQVO5GOdN', 1, NULL, 'WON', '2026-12-26 11:17:39.725');
INSERT INTO seckill_orders_0_real.entries VALUES ('snoyzn1m', 0x007921aacadb4258dd421103f79707b53487cadc70d9fc0962249e3fbe183124ab, 'fay', '0my4bs2js00fsnoyzn1mE2PtC8GYB7YL', 1, NULL, 'WAITING', '2026-12-26 11:17:39.688');
INSERT INTO seckill_orders_0_real.entries VALUES ('snoyzn1m', 0x00ea200e433af44a3edbdddbe379b8591aa752bfd6151e4b37d77c30ab96b4dabb, 'gus', '0my4bs2kb00fsnoyzn1mZn3eQS4uxUbj', 1, NULL, 'WAITING', '2026-12-26 11:17:39.708');
CREATE TABLE seckill_orders_0_real.event_outbox (
  `id` bigint NOT NULL AUTO_INCREMENT,
  `sale_id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `body` text NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB AUTO_INCREMENT=5 DEFAULT CHARSET=utf8mb4;
CREATE TABLE seckill_orders_0_real.flyway_schema_history LIKE seckill_catalogue_real.flyway_schema_history;
INSERT INTO seckill_orders_0_real.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '`seckill_orders_0_real`', NULL, 'root', '2026-12-26 11:17:29', 0, 1);
INSERT INTO seckill_orders_0_real.flyway_schema_history VALUES (1, '1', 'ledger', 'SQL', 'V1__ledger.sql', -470186576, 'root', '2026-12-26 11:17:31', 1722, 1);
INSERT INTO seckill_orders_0_real.flyway_schema_history VALUES (2, '2', 'shard layout', 'SQL', 'V2__shard_layout.sql', 126174728, 'root', '2026-12-26 11:17:31', 33, 1);
CREATE TABLE seckill_orders_0_real.ledger_sales (
  `id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `shard_table` int NOT NULL,
  `buckets` int NOT NULL,
  `version` bigint NOT NULL,
  `product_id` varchar(128) NOT NULL,
  `currency` char(3) NOT NULL,
  `one_per_buyer` tinyint(1) NOT NULL,
  `allow_rebuy` tinyint(1) NOT NULL,
  `payment_window_seconds` int NOT NULL,
  `payment_grace_seconds` int NOT NULL,
  `hold_expiry` tinyint(1) NOT NULL,
  `buyer_refunds` tinyint(1) NOT NULL,
  `voucher` tinyint(1) NOT NULL,
  `shop_id` varchar(128) DEFAULT NULL,
  `valid_until` datetime(3) DEFAULT NULL,
  `ended` tinyint(1) NOT NULL,
  `waitlist` tinyint(1) NOT NULL,
  `seed` char(64) CHARACTER SET ascii COLLATE ascii_general_ci DEFAULT NULL,
  `draws_at` datetime(3) DEFAULT NULL,
  `arrivals` bigint NOT NULL DEFAULT '0',
  `closing` varchar(8) DEFAULT NULL,
  `stock` int NOT NULL,
  `allocated` int NOT NULL DEFAULT '0',
  `last_position` bigint NOT NULL DEFAULT '0',
  `issued_epoch` bigint NOT NULL DEFAULT '0',
  `epoch` bigint NOT NULL DEFAULT '0',
  `received` bigint NOT NULL DEFAULT '0',
  `rejected` bigint NOT NULL DEFAULT '0',
  `adjustment` bigint NOT NULL DEFAULT '0',
  `adjustment_applied` tinyint(1) NOT NULL DEFAULT '0',
  PRIMARY KEY (`id`),
  KEY `by_closing` (`closing`),
  CONSTRAINT `never_oversold` CHECK ((`allocated` between 0 and `stock`))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
INSERT INTO seckill_orders_0_real.ledger_sales VALUES ('s5g0t19a', 3, 2, 1, 'watch', 'CNY', 1, 1, 1, 0, 1, 0, 0, NULL, NULL, 0, 0, NULL, NULL, 0, NULL, 2, 0, 0, 1, 1, 0, 0, 0, 0);
INSERT INTO seckill_orders_0_real.ledger_sales VALUES ('smbwgg6q', 2, 2, 1, 'socks', 'CNY', 0, 1, 1, 0, 1, 0, 0, NULL, NULL, 0, 0, NULL, NULL, 0, NULL, 4, 2, 2, 1, 1, 2, 0, 0, 0);
INSERT INTO seckill_orders_0_real.ledger_sales VALUES ('snoyzn1m', 15, 2, 3, 'drawn', 'CNY', 1, 1, 1, 0, 1, 0, 0, NULL, NULL, 0, 1, '76c5d4e1a333eeb797ab99410bfabaaeb848d6934cb432e2da3b79636c8cac1d', NULL, 0, NULL, 1, 1, 1, 1, 1, 1, 0, 0, 0);
INSERT INTO seckill_orders_0_real.ledger_sales VALUES ('sscwkm4o', 14, 2, 2, 'kettle', 'CNY', 1, 1, 1, 0, 1, 0, 0, NULL, NULL, 1, 0, NULL, NULL, 0, 'SENT', 3, 1, 1, 2, 2, 0, 0, 0, 0);
INSERT INTO seckill_orders_0_real.ledger_sales VALUES ('svn42ewy', 3, 2, 1, 'lamp', 'CNY', 1, 0, 1, 0, 0, 0, 0, NULL, NULL, 0, 0, NULL, NULL, 0, NULL, 2, 0, 1, 1, 1, 1, 0, 0, 0);
CREATE TABLE seckill_orders_0_real.orders_0 (
  `id` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `sale_id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `buyer_id` varbinary(512) NOT NULL,
  `claim_key` varbinary(128) NOT NULL DEFAULT '',
  `quantity` int NOT NULL,
  `amount` bigint NOT NULL,
  `currency` char(3) NOT NULL,
  `status` varchar(16) NOT NULL,
  `live` tinyint(1) DEFAULT NULL,
  `position` bigint DEFAULT NULL,
  `reference` varchar(128) DEFAULT NULL,
  `cancel_reason` varchar(255) DEFAULT NULL,
  `payment_method` varchar(64) DEFAULT NULL,
  `created_at` datetime(3) NOT NULL,
  `expires_at` datetime(3) DEFAULT NULL,
  `due_at` datetime(3) DEFAULT NULL,
  `paid_at` datetime(3) DEFAULT NULL,
  `freed_at` datetime(3) DEFAULT NULL,
  `code` char(16) CHARACTER SET ascii COLLATE ascii_bin DEFAULT NULL,
  `redeemed_at` datetime(3) DEFAULT NULL,
  `refund_id` char(26) CHARACTER SET ascii COLLATE ascii_bin DEFAULT NULL,
  `refunding_at` datetime(3) DEFAULT NULL,
  `refunded_at` datetime(3) DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `one_live_order` (`buyer_id`,`sale_id`,`claim_key`,`live`),
  KEY `by_position` (`sale_id`,`position`),
  KEY `by_due_time` (`due_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
CREATE TABLE seckill_orders_0_real.orders_1 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_real.orders_10 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_real.orders_11 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_real.orders_12 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_real.orders_13 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_real.orders_14 LIKE seckill_orders_0_real.orders_0;
INSERT INTO seckill_orders_0_real.orders_14 VALUES ('0my4bs1vb00esscwkm4ogZOFDSNvqCg8', 'sscwkm4o', 'ann', '', 1, 19900, 'CNY', 'PAID', 1, 1, NULL, NULL, 'balance', '2026-12-26 11:17:38.830', '2026-12-26 11:17:39.830', NULL, '2026-12-26 11:17:38.944', NULL, NULL, NULL, NULL, NULL, NULL);
CREATE TABLE seckill_orders_0_real.orders_15 LIKE seckill_orders_0_real.orders_0;
INSERT INTO seckill_orders_0_real.orders_15 VALUES ('0my4bs2kt00fsnoyzn1mLGxtQVO5GOdN', 'snoyzn1m', 'hal', '', 1, 19900, 'CNY', 'PENDING_PAYMENT', 1, 1, NULL, NULL, NULL, '2026-12-26 11:17:40.097', '2026-12-26 11:17:41.097', '9000-01-01 00:00:00', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
CREATE TABLE seckill_orders_0_real.orders_2 LIKE seckill_orders_0_real.orders_0;
INSERT INTO seckill_orders_0_real.orders_2 VALUES ('0my4bs0cc002smbwgg6q1pgpHrOhdWon', 'smbwgg6q', 'kim', 'first-pair', 1, 19900, 'CNY', 'PENDING_PAYMENT', 1, 1, NULL, NULL, NULL, '2026-12-26 11:17:36.853', '2026-12-26 11:17:37.853', '9000-01-01 00:00:00', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO seckill_orders_0_real.orders_2 VALUES ('0my4bs0g6002smbwgg6qkdJjHVPrvWFY', 'smbwgg6q', 'kim', 'second-pair', 1, 19900, 'CNY', 'PENDING_PAYMENT', 1, 2, NULL, NULL, NULL, '2026-12-26 11:17:36.990', '2026-12-26 11:17:37.990', '9000-01-01 00:00:00', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
CREATE TABLE seckill_orders_0_real.orders_3 LIKE seckill_orders_0_real.orders_0;
INSERT INTO seckill_orders_0_real.orders_3 VALUES ('0my4bs0q7003svn42ewyi0leiETj5b3D', 'svn42ewy', 'lou', '', 1, 19900, 'CNY', 'EXPIRED', NULL, 1, NULL, 'PAYMENT_TIMEOUT', NULL, '2026-12-26 11:17:37.348', '2026-12-26 11:17:38.348', NULL, NULL, '2026-12-26 11:17:38.442', NULL, NULL, NULL, NULL, NULL);
CREATE TABLE seckill_orders_0_real.orders_4 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_real.orders_5 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_real.orders_6 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_real.orders_7 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_real.orders_8 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_real.orders_9 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_real.payments (
  `id` char(26) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `order_id` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `payment_id` varbinary(512) NOT NULL,
  `sale_id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `amount` bigint NOT NULL,
  `currency` char(3) NOT NULL,
  `method` varchar(64) DEFAULT NULL,
  `outcome` varchar(16) NOT NULL,
  `received_at` datetime(3) NOT NULL,
  PRIMARY KEY (`order_id`,`payment_id`),
  UNIQUE KEY `id` (`id`),
  KEY `by_outcome` (`outcome`,`id`),
  KEY `by_sale` (`sale_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
INSERT INTO seckill_orders_0_real.payments VALUES ('p0my4bs1z4IRZEKDjRxSrQRXo0', '0my4bs1vb00esscwkm4ogZOFDSNvqCg8', 'payment-of-ann', 'sscwkm4o', 19900, 'CNY', 'balance', 'PAID', '2026-12-26 11:17:38.944');
CREATE TABLE seckill_orders_0_real.refunds (
  `id` char(26) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `order_id` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `payment_id` varbinary(512) NOT NULL,
  `sale_id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `amount` bigint NOT NULL,
  `currency` char(3) NOT NULL,
  `reason` varchar(255) NOT NULL,
  `status` varchar(16) NOT NULL,
  `created_at` datetime(3) NOT NULL,
  `settled_at` datetime(3) DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `one_per_payment` (`order_id`,`payment_id`),
  KEY `by_status` (`status`),
  KEY `by_sale` (`sale_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
CREATE TABLE seckill_orders_0_real.shard_layout (
  `database_number` int NOT NULL,
  PRIMARY KEY (`database_number`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb3;
INSERT INTO seckill_orders_0_real.shard_layout VALUES (0);
INSERT INTO seckill_orders_0_real.shard_layout VALUES (1);
CREATE TABLE seckill_orders_0_real.voucher_codes (
  `code` char(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `order_id` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `sale_id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `redemption_key` varbinary(128) DEFAULT NULL,
  PRIMARY KEY (`code`),
  KEY `by_sale` (`sale_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb3;
CREATE DATABASE `seckill_orders_0_shadow` /*!40100 DEFAULT CHARACTER SET utf8mb3 */;
CREATE TABLE seckill_orders_0_shadow.audit_log LIKE seckill_catalogue_real.audit_log;
CREATE TABLE seckill_orders_0_shadow.entries LIKE seckill_orders_0_real.entries;
CREATE TABLE seckill_orders_0_shadow.event_outbox (
  `id` bigint NOT NULL AUTO_INCREMENT,
  `sale_id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `body` text NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
CREATE TABLE seckill_orders_0_shadow.flyway_schema_history LIKE seckill_catalogue_real.flyway_schema_history;
INSERT INTO seckill_orders_0_shadow.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '`seckill_orders_0_shadow`', NULL, 'root', '2026-12-26 11:17:29', 0, 1);
INSERT INTO seckill_orders_0_shadow.flyway_schema_history VALUES (1, '1', 'ledger', 'SQL', 'V1__ledger.sql', -470186576, 'root', '2026-12-26 11:17:31', 1738, 1);
INSERT INTO seckill_orders_0_shadow.flyway_schema_history VALUES (2, '2', 'shard layout', 'SQL', 'V2__shard_layout.sql', 126174728, 'root', '2026-12-26 11:17:31', 31, 1);
CREATE TABLE seckill_orders_0_shadow.ledger_sales (
  `id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `shard_table` int NOT NULL,
  `buckets` int NOT NULL,
  `version` bigint NOT NULL,
  `product_id` varchar(128) NOT NULL,
  `currency` char(3) NOT NULL,
  `one_per_buyer` tinyint(1) NOT NULL,
  `allow_rebuy` tinyint(1) NOT NULL,
  `payment_window_seconds` int NOT NULL,
  `payment_grace_seconds` int NOT NULL,
  `hold_expiry` tinyint(1) NOT NULL,
  `buyer_refunds` tinyint(1) NOT NULL,
  `voucher` tinyint(1) NOT NULL,
  `shop_id` varchar(128) DEFAULT NULL,
  `valid_until` datetime(3) DEFAULT NULL,
  `ended` tinyint(1) NOT NULL,
  `waitlist` tinyint(1) NOT NULL,
  `seed` char(64) CHARACTER SET ascii COLLATE ascii_general_ci DEFAULT NULL,
  `draws_at` datetime(3) DEFAULT NULL,
  `arrivals` bigint NOT NULL DEFAULT '0',
  `closing` varchar(8) DEFAULT NULL,
  `stock` int NOT NULL,
  `allocated` int NOT NULL DEFAULT '0',
  `last_position` bigint NOT NULL DEFAULT '0',
  `issued_epoch` bigint NOT NULL DEFAULT '0',
  `epoch` bigint NOT NULL DEFAULT '0',
  `received` bigint NOT NULL DEFAULT '0',
  `rejected` bigint NOT NULL DEFAULT '0',
  `adjustment` bigint NOT NULL DEFAULT '0',
  `adjustment_applied` tinyint(1) NOT NULL DEFAULT '0',
  PRIMARY KEY (`id`),
  KEY `by_closing` (`closing`),
  CONSTRAINT `never_oversold` CHECK ((`allocated` between 0 and `stock`))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
CREATE TABLE seckill_orders_0_shadow.orders_0 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_1 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_10 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_11 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_12 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_13 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_14 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_15 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_2 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_3 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_4 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_5 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_6 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_7 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_8 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.orders_9 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_0_shadow.payments LIKE seckill_orders_0_real.payments;
CREATE TABLE seckill_orders_0_shadow.refunds LIKE seckill_orders_0_real.refunds;
CREATE TABLE seckill_orders_0_shadow.shard_layout LIKE seckill_orders_0_real.shard_layout;
CREATE TABLE seckill_orders_0_shadow.voucher_codes LIKE seckill_orders_0_real.voucher_codes;
CREATE DATABASE `seckill_orders_1_real` /*!40100 DEFAULT CHARACTER SET utf8mb3 */;
CREATE TABLE seckill_orders_1_real.audit_log LIKE seckill_catalogue_real.audit_log;
INSERT INTO seckill_orders_1_real.audit_log VALUES ('a0my4bryl6cpe9Emz5lY4ZAwQb', '2026-12-26 11:17:34.554', 'local-operator', 'order.refund', '0my4bryfk01es04gbzrjXdpUxAVEMz84', '{"reason":"Damaged","restock":false}');
INSERT INTO seckill_orders_1_real.audit_log VALUES ('a0my4bryuf71U7pLn1opdUGPQ0', '2026-12-26 11:17:34.887', 'local-operator', 'order.refund', '0my4brylw01es04gbzrjOGMKPoOtNeWH', '{"reason":"Damaged","restock":true}');
INSERT INTO seckill_orders_1_real.audit_log VALUES ('a0my4bs01aRXpy9ejyjvE3GkWf', '2026-12-26 11:17:36.430', 'local-operator', 'voucher.redeem', '0my4brzvb01dsloddwvsHliAZtJJGZa1', '{"shopId":"shop-1"}');
CREATE TABLE seckill_orders_1_real.entries LIKE seckill_orders_0_real.entries;
INSERT INTO seckill_orders_1_real.entries VALUES ('scshu0wf', 0x0023f0b2d4c7e1ac41237b480f14fd426e9bcaa237fdcd9827453d37836bfd1af2, 'fay', '0my4bs2hc01dscshu0wfsT8JX4omPAYa', 1, NULL, 'WAITING', '2026-12-26 11:17:39.602');
INSERT INTO seckill_orders_1_real.entries VALUES ('scshu0wf', 0x005cffd7f4c594ed56746630616d12035839b6e490a2b597745062ace6a004fdef, 'gus', '0my4bs2il01dscshu0wfaGbvVPmnyPbY', 1, NULL, 'WAITING', '2026-12-26 11:17:39.646');
INSERT INTO seckill_orders_1_real.entries VALUES ('scshu0wf', 0x007d16cfcdbf096e62ad96bc96bb4385c0615dcdfb24ae069522c260a536f070fd, 'hal', '0my4bs2jc01dscshu0wfSKmqxypC2vPE', 1, NULL, 'WAITING', '2026-12-26 11:17:39.672');
CREATE TABLE seckill_orders_1_real.event_outbox (
  `id` bigint NOT NULL AUTO_INCREMENT,
  `sale_id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `body` text NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB AUTO_INCREMENT=18 DEFAULT CHARSET=utf8mb4;
INSERT INTO seckill_orders_1_real.event_outbox VALUES (17, 'sn60hgo2', '{"version":1,"eventId":"0my4bs4ab017sn60hgo2DKFd0OSiOWS0-cancelled","type":"order.cancelled","at":"2026-12-26T11:17:55.724Z","orderId":"0my4bs4ab017sn60hgo2DKFd0OSiOWS0","saleId":"sn60hgo2","productId":"freed","buyerId":"event-in-mysql","quantity":1,"amount":19900,"currency":"CNY","reference":null,"claimKey":null,"expiresAt":"2026-12-26T11:17:42.966Z","unitsFreed":true}');
CREATE TABLE seckill_orders_1_real.flyway_schema_history LIKE seckill_catalogue_real.flyway_schema_history;
INSERT INTO seckill_orders_1_real.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '`seckill_orders_1_real`', NULL, 'root', '2026-12-26 11:17:29', 0, 1);
INSERT INTO seckill_orders_1_real.flyway_schema_history VALUES (1, '1', 'ledger', 'SQL', 'V1__ledger.sql', -470186576, 'root', '2026-12-26 11:17:31', 1700, 1);
INSERT INTO seckill_orders_1_real.flyway_schema_history VALUES (2, '2', 'shard layout', 'SQL', 'V2__shard_layout.sql', 126174728, 'root', '2026-12-26 11:17:31', 64, 1);
CREATE TABLE seckill_orders_1_real.ledger_sales (
  `id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `shard_table` int NOT NULL,
  `buckets` int NOT NULL,
  `version` bigint NOT NULL,
  `product_id` varchar(128) NOT NULL,
  `currency` char(3) NOT NULL,
  `one_per_buyer` tinyint(1) NOT NULL,
  `allow_rebuy` tinyint(1) NOT NULL,
  `payment_window_seconds` int NOT NULL,
  `payment_grace_seconds` int NOT NULL,
  `hold_expiry` tinyint(1) NOT NULL,
  `buyer_refunds` tinyint(1) NOT NULL,
  `voucher` tinyint(1) NOT NULL,
  `shop_id` varchar(128) DEFAULT NULL,
  `valid_until` datetime(3) DEFAULT NULL,
  `ended` tinyint(1) NOT NULL,
  `waitlist` tinyint(1) NOT NULL,
  `seed` char(64) CHARACTER SET ascii COLLATE ascii_general_ci DEFAULT NULL,
  `draws_at` datetime(3) DEFAULT NULL,
  `arrivals` bigint NOT NULL DEFAULT '0',
  `closing` varchar(8) DEFAULT NULL,
  `stock` int NOT NULL,
  `allocated` int NOT NULL DEFAULT '0',
  `last_position` bigint NOT NULL DEFAULT '0',
  `issued_epoch` bigint NOT NULL DEFAULT '0',
  `epoch` bigint NOT NULL DEFAULT '0',
  `received` bigint NOT NULL DEFAULT '0',
  `rejected` bigint NOT NULL DEFAULT '0',
  `adjustment` bigint NOT NULL DEFAULT '0',
  `adjustment_applied` tinyint(1) NOT NULL DEFAULT '0',
  PRIMARY KEY (`id`),
  KEY `by_closing` (`closing`),
  CONSTRAINT `never_oversold` CHECK ((`allocated` between 0 and `stock`))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
INSERT INTO seckill_orders_1_real.ledger_sales VALUES ('s04gbzrj', 14, 2, 3, 'phone', 'CNY', 1, 1, 1, 0, 1, 0, 0, NULL, NULL, 0, 0, NULL, NULL, 0, NULL, 13, 4, 5, 1, 1, 6, 0, 2, 1);
INSERT INTO seckill_orders_1_real.ledger_sales VALUES ('scshu0wf', 13, 2, 1, 'undrawn', 'CNY', 1, 1, 1, 0, 1, 0, 0, NULL, NULL, 0, 1, '7ec292092deee2da90fc9a89d14d3f5c732ca58d7a187c34c80e1c7a83ab114d', '2199-12-31 00:00:00', 0, NULL, 2, 0, 0, 1, 1, 0, 0, 0, 0);
INSERT INTO seckill_orders_1_real.ledger_sales VALUES ('sloddwvs', 13, 2, 1, 'dinner', 'CNY', 1, 1, 1, 0, 1, 1, 1, 'shop-1', '2200-01-01 00:00:00', 0, 0, NULL, NULL, 0, NULL, 4, 2, 2, 1, 1, 2, 0, 0, 0);
INSERT INTO seckill_orders_1_real.ledger_sales VALUES ('sn60hgo2', 7, 2, 1, 'freed', 'CNY', 1, 1, 1, 0, 1, 0, 0, NULL, NULL, 0, 0, NULL, NULL, 0, NULL, 2, 0, 2, 1, 1, 2, 0, 0, 0);
INSERT INTO seckill_orders_1_real.ledger_sales VALUES ('spiwnfrm', 8, 2, 1, 'queued', 'CNY', 1, 1, 1, 0, 1, 0, 0, NULL, NULL, 0, 0, NULL, NULL, 0, NULL, 4, 1, 1, 1, 1, 1, 0, 0, 0);
CREATE TABLE seckill_orders_1_real.orders_0 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_real.orders_1 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_real.orders_10 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_real.orders_11 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_real.orders_12 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_real.orders_13 LIKE seckill_orders_0_real.orders_0;
INSERT INTO seckill_orders_1_real.orders_13 VALUES ('0my4brzqb01dsloddwvsKGUdLck8oLqk', 'sloddwvs', 'ann', '', 1, 19900, 'CNY', 'PAID', 1, 1, NULL, NULL, 'balance', '2026-12-26 11:17:36.059', '2026-12-26 11:17:37.059', NULL, '2026-12-26 11:17:36.182', NULL, 'VMZDKR7HNJPDT7CD', NULL, NULL, NULL, NULL);
INSERT INTO seckill_orders_1_real.orders_13 VALUES ('0my4brzvb01dsloddwvsHliAZtJJGZa1', 'sloddwvs', 'bob', '', 1, 19900, 'CNY', 'REDEEMED', 1, 2, NULL, NULL, 'balance', '2026-12-26 11:17:36.242', '2026-12-26 11:17:37.242', NULL, '2026-12-26 11:17:36.368', NULL, 'MQ8AQW6AM7YC60CK', '2026-12-26 11:17:36.426', NULL, NULL, NULL);
CREATE TABLE seckill_orders_1_real.orders_14 LIKE seckill_orders_0_real.orders_0;
INSERT INTO seckill_orders_1_real.orders_14 VALUES ('0my4brxt501es04gbzrjkNPZCO4BJuz1', 's04gbzrj', 'ann', '', 2, 39800, 'CNY', 'PENDING_PAYMENT', 1, 1, 'address-42', NULL, NULL, '2026-12-26 11:17:33.735', '2026-12-26 11:17:34.735', '9000-01-01 00:00:00', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO seckill_orders_1_real.orders_14 VALUES ('0my4bry2l01es04gbzrj111111111111', 's04gbzrj', 'rex', '', 1, 19900, 'CNY', 'REJECTED', NULL, NULL, NULL, 'OUTDATED_CLAIM', NULL, '2026-12-26 11:17:35.625', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO seckill_orders_1_real.orders_14 VALUES ('0my4bry2l01es04gbzrjGTohOaBN0Qtu', 's04gbzrj', 0xe4b9b0e5aeb62d31, '', 1, 19900, 'CNY', 'PAID', 1, 2, NULL, NULL, 'balance', '2026-12-26 11:17:33.938', '2026-12-26 11:17:34.938', NULL, '2026-12-26 11:17:34.045', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO seckill_orders_1_real.orders_14 VALUES ('0my4brybp01es04gbzrj9skwTtf7XmU8', 's04gbzrj', 'cal', '', 1, 19900, 'CNY', 'CANCELLED', NULL, 3, NULL, 'BUYER_CANCELLED', NULL, '2026-12-26 11:17:34.239', '2026-12-26 11:17:35.239', NULL, NULL, '2026-12-26 11:17:34.265', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seckill_orders_1_real.orders_14 VALUES ('0my4bryfk01es04gbzrjXdpUxAVEMz84', 's04gbzrj', 'dee', '', 1, 19900, 'CNY', 'REFUNDING', 1, 4, NULL, NULL, 'balance', '2026-12-26 11:17:34.376', '2026-12-26 11:17:35.376', NULL, '2026-12-26 11:17:34.499', NULL, NULL, NULL, 'r0my4bryktLNt0RSwbm3a9X8Pw', '2026-12-26 11:17:34.541', NULL);
INSERT INTO seckill_orders_1_real.orders_14 VALUES ('0my4brylw01es04gbzrjOGMKPoOtNeWH', 's04gbzrj', 'eve', '', 1, 19900, 'CNY', 'REFUNDED', NULL, 5, NULL, NULL, 'balance', '2026-12-26 11:17:34.613', '2026-12-26 11:17:35.613', NULL, '2026-12-26 11:17:34.843', '2026-12-26 11:17:34.877', NULL, NULL, 'r0my4bryu5ekWLpzDV5YjY2ulq', '2026-12-26 11:17:34.877', '2026-12-26 11:17:34.905');
CREATE TABLE seckill_orders_1_real.orders_15 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_real.orders_2 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_real.orders_3 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_real.orders_4 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_real.orders_5 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_real.orders_6 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_real.orders_7 LIKE seckill_orders_0_real.orders_0;
INSERT INTO seckill_orders_1_real.orders_7 VALUES ('0my4bs46b017sn60hgo2eR9ezcq7rc22', 'sn60hgo2', 'event-in-kafka', '', 1, 19900, 'CNY', 'CANCELLED', NULL, 1, NULL, 'BUYER_CANCELLED', NULL, '2026-12-26 11:17:41.824', '2026-12-26 11:17:42.824', NULL, NULL, '2026-12-26 11:17:53.622', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seckill_orders_1_real.orders_7 VALUES ('0my4bs4ab017sn60hgo2DKFd0OSiOWS0', 'sn60hgo2', 'event-in-mysql', '', 1, 19900, 'CNY', 'CANCELLED', NULL, 2, NULL, 'BUYER_CANCELLED', NULL, '2026-12-26 11:17:41.966', '2026-12-26 11:17:42.966', NULL, NULL, '2026-12-26 11:17:55.724', NULL, NULL, NULL, NULL, NULL);
CREATE TABLE seckill_orders_1_real.orders_8 LIKE seckill_orders_0_real.orders_0;
INSERT INTO seckill_orders_1_real.orders_8 VALUES ('0my4bs42e018spiwnfrmlMjhr4QL0Ixf', 'spiwnfrm', 'first', '', 1, 19900, 'CNY', 'PENDING_PAYMENT', 1, 1, NULL, NULL, NULL, '2026-12-26 11:17:41.678', '2026-12-26 11:17:42.678', '9000-01-01 00:00:00', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
CREATE TABLE seckill_orders_1_real.orders_9 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_real.payments LIKE seckill_orders_0_real.payments;
INSERT INTO seckill_orders_1_real.payments VALUES ('p0my4bryw4QHAkHJYoKCx10nM3', '0my4bry2l01es04gbzrj000000000000', 'stray-payment', 's04gbzrj', 19900, 'CNY', 'balance', 'UNMATCHED', '2026-12-26 11:17:34.948');
INSERT INTO seckill_orders_1_real.payments VALUES ('p0my4bry71STXEJDK5vTElUbwH', '0my4bry2l01es04gbzrjGTohOaBN0Qtu', 0x7061796d656e742d6f662de4b9b0e5aeb62d31, 's04gbzrj', 19900, 'CNY', 'balance', 'PAID', '2026-12-26 11:17:34.045');
INSERT INTO seckill_orders_1_real.payments VALUES ('p0my4bry89zCPm3m8IwOTk3lf1', '0my4bry2l01es04gbzrjGTohOaBN0Qtu', 'second-payment', 's04gbzrj', 19900, 'CNY', 'balance', 'REFUND_DUE', '2026-12-26 11:17:34.089');
INSERT INTO seckill_orders_1_real.payments VALUES ('p0my4brydvjj5ib4Jly1MSmgSi', '0my4brybp01es04gbzrj9skwTtf7XmU8', 'late-payment', 's04gbzrj', 19900, 'CNY', 'balance', 'REFUND_DUE', '2026-12-26 11:17:34.291');
INSERT INTO seckill_orders_1_real.payments VALUES ('p0my4bryjnO34SxNK21QAgKY0V', '0my4bryfk01es04gbzrjXdpUxAVEMz84', 'payment-of-dee', 's04gbzrj', 19900, 'CNY', 'balance', 'PAID', '2026-12-26 11:17:34.499');
INSERT INTO seckill_orders_1_real.payments VALUES ('p0my4bryt7rq7WDU7uYv0p4Ep8', '0my4brylw01es04gbzrjOGMKPoOtNeWH', 'payment-of-eve', 's04gbzrj', 19900, 'CNY', 'balance', 'PAID', '2026-12-26 11:17:34.843');
INSERT INTO seckill_orders_1_real.payments VALUES ('p0my4brzue31oZQhKPc34yToyc', '0my4brzqb01dsloddwvsKGUdLck8oLqk', 'payment-of-ann', 'sloddwvs', 19900, 'CNY', 'balance', 'PAID', '2026-12-26 11:17:36.182');
INSERT INTO seckill_orders_1_real.payments VALUES ('p0my4brzzk1dMVSpB4Gpql3Lq5', '0my4brzvb01dsloddwvsHliAZtJJGZa1', 'payment-of-bob', 'sloddwvs', 19900, 'CNY', 'balance', 'PAID', '2026-12-26 11:17:36.368');
CREATE TABLE seckill_orders_1_real.refunds LIKE seckill_orders_0_real.refunds;
INSERT INTO seckill_orders_1_real.refunds VALUES ('r0my4bry89uiyydH6jvYiWimqz', '0my4bry2l01es04gbzrjGTohOaBN0Qtu', 'second-payment', 's04gbzrj', 19900, 'CNY', 'ALREADY_PAID', 'DUE', '2026-12-26 11:17:34.089', NULL);
INSERT INTO seckill_orders_1_real.refunds VALUES ('r0my4brydvXJ3AoI8XoD1ThkcM', '0my4brybp01es04gbzrj9skwTtf7XmU8', 'late-payment', 's04gbzrj', 19900, 'CNY', 'ORDER_CANCELLED', 'FAILED', '2026-12-26 11:17:34.291', '2026-12-26 11:17:34.330');
INSERT INTO seckill_orders_1_real.refunds VALUES ('r0my4bryktLNt0RSwbm3a9X8Pw', '0my4bryfk01es04gbzrjXdpUxAVEMz84', 'payment-of-dee', 's04gbzrj', 19900, 'CNY', 'Damaged', 'DUE', '2026-12-26 11:17:34.541', NULL);
INSERT INTO seckill_orders_1_real.refunds VALUES ('r0my4bryu5ekWLpzDV5YjY2ulq', '0my4brylw01es04gbzrjOGMKPoOtNeWH', 'payment-of-eve', 's04gbzrj', 19900, 'CNY', 'Damaged', 'SUCCEEDED', '2026-12-26 11:17:34.877', '2026-12-26 11:17:34.905');
CREATE TABLE seckill_orders_1_real.shard_layout LIKE seckill_orders_0_real.shard_layout;
INSERT INTO seckill_orders_1_real.shard_layout VALUES (0);
INSERT INTO seckill_orders_1_real.shard_layout VALUES (1);
CREATE TABLE seckill_orders_1_real.voucher_codes LIKE seckill_orders_0_real.voucher_codes;
INSERT INTO seckill_orders_1_real.voucher_codes VALUES ('MQ8AQW6AM7YC60CK', '0my4brzvb01dsloddwvsHliAZtJJGZa1', 'sloddwvs', 'till-1');
INSERT INTO seckill_orders_1_real.voucher_codes VALUES ('VMZDKR7HNJPDT7CD', '0my4brzqb01dsloddwvsKGUdLck8oLqk', 'sloddwvs', NULL);
CREATE DATABASE `seckill_orders_1_shadow` /*!40100 DEFAULT CHARACTER SET utf8mb3 */;
CREATE TABLE seckill_orders_1_shadow.audit_log LIKE seckill_catalogue_real.audit_log;
CREATE TABLE seckill_orders_1_shadow.entries LIKE seckill_orders_0_real.entries;
CREATE TABLE seckill_orders_1_shadow.event_outbox LIKE seckill_orders_0_shadow.event_outbox;
CREATE TABLE seckill_orders_1_shadow.flyway_schema_history LIKE seckill_catalogue_real.flyway_schema_history;
INSERT INTO seckill_orders_1_shadow.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '`seckill_orders_1_shadow`', NULL, 'root', '2026-12-26 11:17:29', 0, 1);
INSERT INTO seckill_orders_1_shadow.flyway_schema_history VALUES (1, '1', 'ledger', 'SQL', 'V1__ledger.sql', -470186576, 'root', '2026-12-26 11:17:31', 1725, 1);
INSERT INTO seckill_orders_1_shadow.flyway_schema_history VALUES (2, '2', 'shard layout', 'SQL', 'V2__shard_layout.sql', 126174728, 'root', '2026-12-26 11:17:31', 44, 1);
CREATE TABLE seckill_orders_1_shadow.ledger_sales (
  `id` char(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `shard_table` int NOT NULL,
  `buckets` int NOT NULL,
  `version` bigint NOT NULL,
  `product_id` varchar(128) NOT NULL,
  `currency` char(3) NOT NULL,
  `one_per_buyer` tinyint(1) NOT NULL,
  `allow_rebuy` tinyint(1) NOT NULL,
  `payment_window_seconds` int NOT NULL,
  `payment_grace_seconds` int NOT NULL,
  `hold_expiry` tinyint(1) NOT NULL,
  `buyer_refunds` tinyint(1) NOT NULL,
  `voucher` tinyint(1) NOT NULL,
  `shop_id` varchar(128) DEFAULT NULL,
  `valid_until` datetime(3) DEFAULT NULL,
  `ended` tinyint(1) NOT NULL,
  `waitlist` tinyint(1) NOT NULL,
  `seed` char(64) CHARACTER SET ascii COLLATE ascii_general_ci DEFAULT NULL,
  `draws_at` datetime(3) DEFAULT NULL,
  `arrivals` bigint NOT NULL DEFAULT '0',
  `closing` varchar(8) DEFAULT NULL,
  `stock` int NOT NULL,
  `allocated` int NOT NULL DEFAULT '0',
  `last_position` bigint NOT NULL DEFAULT '0',
  `issued_epoch` bigint NOT NULL DEFAULT '0',
  `epoch` bigint NOT NULL DEFAULT '0',
  `received` bigint NOT NULL DEFAULT '0',
  `rejected` bigint NOT NULL DEFAULT '0',
  `adjustment` bigint NOT NULL DEFAULT '0',
  `adjustment_applied` tinyint(1) NOT NULL DEFAULT '0',
  PRIMARY KEY (`id`),
  KEY `by_closing` (`closing`),
  CONSTRAINT `never_oversold` CHECK ((`allocated` between 0 and `stock`))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
INSERT INTO seckill_orders_1_shadow.ledger_sales VALUES ('ssb86ce8', 15, 2, 1, 'rehearsal', 'CNY', 1, 1, 1, 0, 1, 0, 0, NULL, NULL, 0, 0, NULL, NULL, 0, NULL, 3, 1, 1, 1, 1, 1, 0, 0, 0);
CREATE TABLE seckill_orders_1_shadow.orders_0 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_1 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_10 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_11 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_12 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_13 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_14 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_15 LIKE seckill_orders_0_real.orders_0;
INSERT INTO seckill_orders_1_shadow.orders_15 VALUES ('0my4bs2zy01fssb86ce8v0LB6bvZkMVu', 'ssb86ce8', 'ann', '', 1, 19900, 'CNY', 'PENDING_PAYMENT', 1, 1, NULL, NULL, NULL, '2026-12-26 11:17:40.302', '2026-12-26 11:17:41.302', '9000-01-01 00:00:00', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
CREATE TABLE seckill_orders_1_shadow.orders_2 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_3 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_4 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_5 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_6 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_7 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_8 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.orders_9 LIKE seckill_orders_0_real.orders_0;
CREATE TABLE seckill_orders_1_shadow.payments LIKE seckill_orders_0_real.payments;
CREATE TABLE seckill_orders_1_shadow.refunds LIKE seckill_orders_0_real.refunds;
CREATE TABLE seckill_orders_1_shadow.shard_layout LIKE seckill_orders_0_real.shard_layout;
CREATE TABLE seckill_orders_1_shadow.voucher_codes LIKE seckill_orders_0_real.voucher_codes;
