openapi: 3.1.0
info:
  title: Seckill
  version: "1"
  description: |
    Flash sales. Money is whole minor units. Times are RFC 3339, with any offset going in and UTC coming out.
    Later releases may add fields to replies, so ignore those that you do not know.

    Every route that takes a buyer's token, except claims and new entries, shares one limit for each buyer: by default
    20 requests a second, with a burst of 40. Past it the answer is a 429 `RATE_LIMITED`.
    A body other than an import's must arrive within 10 s, or the answer is a 400.

    With `X-Pressure-Test: true` and a pressure-test token, every route acts on shadow data.
servers: [{url: /api/v1}]
tags:
  - {name: Buyers}
  - {name: Payments}
  - {name: Sales, description: For operators}
  - {name: Campaigns, description: For operators}
  - {name: Support, description: For operators}
  - {name: Blacklist, description: For operators}
  - {name: System, description: For operators}

paths:
  /time:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Buyers]
      operationId: getTime
      summary: The server's clock
      security: []
      responses:
        "200": {description: The time, content: {application/json: {schema: {$ref: "#/components/schemas/Time"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /sales:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Buyers]
      operationId: listPublicSales
      summary: Published sales, latest start first
      description: Pages over 128 KiB share 32 MiB a second on each gateway. One that would wait more than 2 s is a 429 `RATE_LIMITED`. A smaller page or a 304 never waits.
      security: []
      parameters:
        - {$ref: "#/components/parameters/state"}
        - {name: order, in: query, description: 'With `earliest`, the earliest start comes first', schema: {type: string}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
        - {name: campaignId, in: query, description: 'With `none`, the sales that belong to no campaign', schema: {type: string}}
      responses:
        "200": {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/PublicSales"}}}}
        "304": {description: Unchanged since the ETag in If-None-Match}
        default: {$ref: "#/components/responses/Problem"}
  /sales/{saleId}:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Buyers]
      operationId: getPublicSale
      summary: One sale
      security: []
      responses:
        "200": {description: The sale, content: {application/json: {schema: {$ref: "#/components/schemas/PublicSale"}}}}
        "304": {description: Unchanged since the ETag in If-None-Match}
        default: {$ref: "#/components/responses/Problem"}
  /sales/{saleId}/claims:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Buyers]
      operationId: claim
      summary: Claim units
      description: Safe to send again. A sale whose `onePerBuyer` is false needs an `Idempotency-Key`, and one with a `challenge` needs a pass in `X-Seckill-Pass`.
      security: [{buyer: []}]
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Claim"}}}}
      responses:
        "202": {description: 'The units are set aside, and will become this order', headers: {Location: {schema: {type: string}}}, content: {application/json: {schema: {$ref: "#/components/schemas/Queued"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /sales/{saleId}/entry:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Buyers]
      operationId: joinLine
      summary: Enter a draw, or join a waitlist
      description: Safe to send again. A repeat keeps the first entry's place and quantity. A sale with a `challenge` needs a pass in `X-Seckill-Pass`.
      security: [{buyer: []}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Claim"}}}}
      responses:
        "202": {$ref: "#/components/responses/Standing"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      tags: [Buyers]
      operationId: getStanding
      summary: The caller's place in the line
      security: [{buyer: []}]
      description: A position or a `LOST` may be up to half a second old.
      responses:
        "200": {$ref: "#/components/responses/Standing"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Buyers]
      operationId: leaveLine
      summary: Leave the line
      security: [{buyer: []}]
      responses:
        "204": {description: The caller is not in it}
        default: {$ref: "#/components/responses/Problem"}
  /sales/{saleId}/challenge:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Buyers]
      operationId: getChallenge
      summary: What the caller must solve for a pass
      security: [{buyer: []}]
      responses:
        "200": {description: The challenge, content: {application/json: {schema: {$ref: "#/components/schemas/Challenge"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /sales/{saleId}/pass:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Buyers]
      operationId: getPass
      summary: Trade a solution for a pass
      description: The pass is good for the caller, in this sale and the others of its wave. A wrong solution is a 403 `CHALLENGE_REQUIRED`.
      security: [{buyer: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Solution"}}}}
      responses:
        "200": {description: The pass, content: {application/json: {schema: {$ref: "#/components/schemas/Pass"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /campaigns:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Buyers]
      operationId: listPublicCampaigns
      summary: Campaigns that have a published sale, latest start first
      security: []
      parameters:
        - {$ref: "#/components/parameters/state"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200": {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/CampaignSummaries"}}}}
        "304": {description: Unchanged since the ETag in If-None-Match}
        default: {$ref: "#/components/responses/Problem"}
  /campaigns/{campaignId}:
    parameters:
      - {$ref: "#/components/parameters/campaignId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Buyers]
      operationId: getPublicCampaign
      summary: A campaign's published sales, by wave and product
      description: It is sent compressed to a client that accepts gzip. A page over 128 KiB is paced like a large page of sales.
      security: []
      responses:
        "200": {description: The campaign, content: {application/json: {schema: {$ref: "#/components/schemas/PublicCampaign"}}}}
        "304": {description: Unchanged since the ETag in If-None-Match}
        default: {$ref: "#/components/responses/Problem"}
  /orders:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Buyers]
      operationId: listMyOrders
      summary: The caller's orders, newest first
      security: [{buyer: []}]
      parameters:
        - {name: saleId, in: query, description: 'Only this sale''s, and its queued claims too', schema: {type: string}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200": {$ref: "#/components/responses/Orders"}
        default: {$ref: "#/components/responses/Problem"}
  /orders/{orderId}:
    parameters:
      - {$ref: "#/components/parameters/orderId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Buyers]
      operationId: getMyOrder
      summary: One of the caller's orders
      security: [{buyer: []}]
      parameters:
        - {name: Prefer, in: header, description: 'With `wait=N`, the answer comes as soon as the order is no longer `QUEUED`, or else after N seconds. More than 10 counts as 10. An unreadable value and other preferences are ignored. `Preference-Applied` is not sent.', schema: {type: string, examples: [wait=5]}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Buyers]
      operationId: setMyAddress
      summary: Set where an unpaid order is sent
      security: [{buyer: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/AddressPatch"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /orders/{orderId}/payments:
    parameters:
      - {$ref: "#/components/parameters/orderId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Buyers]
      operationId: startPayment
      summary: Start paying at a provider
      description: A repeat gives the open attempt again. After a 503, ask again within 30 seconds, and the order is kept meanwhile.
      security: [{buyer: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewPayment"}}}}
      responses:
        "201": {description: What the buyer needs in order to pay, content: {application/json: {schema: {$ref: "#/components/schemas/PaymentAttempt"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /orders/{orderId}/cancel:
    parameters:
      - {$ref: "#/components/parameters/orderId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Buyers]
      operationId: cancelMyOrder
      summary: Give up an unpaid order
      security: [{buyer: []}]
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /orders/{orderId}/refund:
    parameters:
      - {$ref: "#/components/parameters/orderId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Buyers]
      operationId: refundMyOrder
      summary: Have a paid order refunded, if the sale allows
      security: [{buyer: []}]
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /payments/providers:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Buyers]
      operationId: listProviders
      summary: The payment providers that are set up
      security: []
      responses:
        "200": {description: The providers, content: {application/json: {schema: {$ref: "#/components/schemas/Providers"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /payments/{provider}/notify:
    parameters:
      - {name: provider, in: path, required: true, schema: {type: string, enum: [alipay, stripe, wechat]}}
    post:
      tags: [Payments]
      operationId: receiveProviderNotice
      summary: Where a provider sends its notices
      description: The notice is in the provider's own format, of at most 256 KiB.
      security: [{providerSignature: []}]
      requestBody: {required: true, content: {"*/*": {schema: {type: string}}}}
      responses:
        "200": {description: Committed. Alipay gets the text success and Stripe no body.}
        "204": {description: Committed. WeChat Pay gets this.}
        default: {$ref: "#/components/responses/Problem"}
  /payments/webhook:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Payments]
      operationId: reportPayment
      summary: Report a payment, or how a refund ended
      description: The 200 follows the commit. After a 503, send the notice again.
      security: [{standardWebhooks: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Notice"}}}}
      responses:
        "200": {description: 'A receipt for a payment, the refund record, or the state of a dispute', content: {application/json: {schema: {oneOf: [{$ref: "#/components/schemas/Receipt"}, {$ref: "#/components/schemas/Refund"}, {$ref: "#/components/schemas/DisputeState"}]}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Sales]
      operationId: listSales
      summary: Every sale, newest first
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/state"}
        - {name: q, in: query, description: 'Part of the id, productId or title', schema: {type: string}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
        - {name: campaignId, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/wave"}
      responses:
        "200": {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/Sales"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Sales]
      operationId: createSale
      summary: Create a sale
      security: [{operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewSale"}}}}
      responses:
        "201": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Sales]
      operationId: getSale
      summary: One sale
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Sales]
      operationId: editSale
      summary: Change a sale's terms
      security: [{operator: ["seckill:admin"]}]
      parameters:
        - {name: If-Match, in: header, description: The ETag that was read, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SalePatch"}}}}
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Sales]
      operationId: deleteDraft
      summary: Delete a draft that has no orders or entries
      security: [{operator: ["seckill:admin"]}]
      responses:
        "204": {description: Deleted with its rehearsal}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/publish:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Sales]
      operationId: publishSale
      summary: Show a draft to buyers
      security: [{operator: ["seckill:admin"]}]
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/unpublish:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Sales]
      operationId: unpublishSale
      summary: Make a sale a draft again
      security: [{operator: ["seckill:admin"]}]
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/pause:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Sales]
      operationId: pauseSale
      summary: Stop selling for now
      security: [{operator: ["seckill:admin"]}]
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/resume:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Sales]
      operationId: resumeSale
      summary: Sell again
      security: [{operator: ["seckill:admin"]}]
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/end:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Sales]
      operationId: endSale
      summary: Stop selling for good
      security: [{operator: ["seckill:admin"]}]
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/stock-adjustments:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Sales]
      operationId: adjustStock
      summary: Add units, or take some that are available
      security: [{operator: ["seckill:admin"]}]
      parameters:
        - {name: Idempotency-Key, in: header, required: true, schema: {type: string, maxLength: 128}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Adjustment"}}}}
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/reconcile:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Sales]
      operationId: reconcileSale
      summary: Compare Redis with the ledger, and mend it
      security: [{operator: ["seckill:admin"]}]
      requestBody: {content: {application/json: {schema: {type: object, properties: {rebuild: {type: boolean, default: false}}}}}}
      responses:
        "200": {description: They agree, content: {application/json: {schema: {type: object, required: [rebuilt], properties: {rebuilt: {type: boolean}}}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/events/resend:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Sales]
      operationId: resendSaleEvents
      summary: Send all of the sale's events again
      description: They go to Kafka and the shop's URL, oldest first, each with the `eventId` that it had. A second call starts again from the first event.
      security: [{operator: ["seckill:admin"]}]
      responses:
        "202": {description: This many will be sent, content: {application/json: {schema: {type: object, required: [events], properties: {events: {type: integer, format: int64}}}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/rehearsal:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Sales]
      operationId: openRehearsal
      summary: Open a shadow twin of a real sale
      security: [{operator: ["seckill:admin"]}]
      requestBody: {content: {application/json: {schema: {type: object, properties: {startsAt: {type: string, format: date-time}}}}}}
      responses:
        "201": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Sales]
      operationId: purgeRehearsal
      summary: Purge the shadow sale with this id
      security: [{operator: ["seckill:admin"]}]
      responses:
        "204": {description: Purged}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/books:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Sales]
      operationId: getBooks
      summary: Where the units and the money are
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      responses:
        "200": {description: The books, content: {application/json: {schema: {$ref: "#/components/schemas/Books"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/funnel:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Sales]
      operationId: getFunnel
      summary: How claims ended, over all gateways
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      responses:
        "200": {description: The counts, content: {application/json: {schema: {$ref: "#/components/schemas/Funnel"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/orders:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Support]
      operationId: listOrdersOfSale
      summary: A sale's orders by position
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/status"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200": {$ref: "#/components/responses/Orders"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/orders.csv:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Support]
      operationId: exportOrders
      summary: A sale's orders as a file
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/status"}
      responses:
        "200": {$ref: "#/components/responses/Csv"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/line.csv:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Support]
      operationId: exportLine
      summary: A sale's line as a file, once its draw is made
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      responses:
        "200": {$ref: "#/components/responses/Csv"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/sales/{saleId}/refunds:
    parameters:
      - {$ref: "#/components/parameters/saleId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Support]
      operationId: listRefundsOfSale
      summary: A sale's refund records
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200": {$ref: "#/components/responses/Refunds"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/campaigns:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Campaigns]
      operationId: listCampaigns
      summary: Every campaign, newest first
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200": {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/Campaigns"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Campaigns]
      operationId: createCampaign
      summary: Create a campaign
      security: [{operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewCampaign"}}}}
      responses:
        "201": {$ref: "#/components/responses/Campaign"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/campaigns/{campaignId}:
    parameters:
      - {$ref: "#/components/parameters/campaignId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Campaigns]
      operationId: getCampaign
      summary: One campaign
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      responses:
        "200": {$ref: "#/components/responses/Campaign"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Campaigns]
      operationId: editCampaign
      summary: Change a campaign's title, zone or limits
      security: [{operator: ["seckill:admin"]}]
      parameters:
        - {name: If-Match, in: header, description: The ETag that was read, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/CampaignPatch"}}}}
      responses:
        "200": {$ref: "#/components/responses/Campaign"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/campaigns/{campaignId}/import:
    parameters:
      - {$ref: "#/components/parameters/campaignId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Campaigns]
      operationId: importSales
      summary: Create and update sales from a CSV or .xlsx file, all or none
      description: A row is known by `productId`, `variant` and `startsAt`. New sales are drafts. Prices are in major units, and a time with no offset is in the campaign's zone.
      security: [{operator: ["seckill:admin"]}]
      parameters:
        - {name: dryRun, in: query, description: "With true, nothing changes", schema: {type: boolean}}
      requestBody: {required: true, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
      responses:
        "200": {description: What the file did or would do, content: {application/json: {schema: {$ref: "#/components/schemas/ImportReport"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/campaigns/{campaignId}/publish:
    parameters:
      - {$ref: "#/components/parameters/campaignId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Campaigns]
      operationId: publishCampaign
      summary: Show the drafts to buyers, in every wave or in one
      security: [{operator: ["seckill:admin"]}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/WaveChoice"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/SalesChanged"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/campaigns/{campaignId}/pause:
    parameters:
      - {$ref: "#/components/parameters/campaignId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Campaigns]
      operationId: pauseCampaign
      summary: Stop selling for now, in every wave or in one
      security: [{operator: ["seckill:admin"]}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/WaveChoice"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/SalesChanged"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/campaigns/{campaignId}/resume:
    parameters:
      - {$ref: "#/components/parameters/campaignId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Campaigns]
      operationId: resumeCampaign
      summary: Sell again, in every wave or in one
      security: [{operator: ["seckill:admin"]}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/WaveChoice"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/SalesChanged"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/campaigns/{campaignId}/end:
    parameters:
      - {$ref: "#/components/parameters/campaignId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Campaigns]
      operationId: endCampaign
      summary: Stop selling for good, in every wave or in one
      security: [{operator: ["seckill:admin"]}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/WaveChoice"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/SalesChanged"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/campaigns/{campaignId}/rehearsal:
    parameters:
      - {$ref: "#/components/parameters/campaignId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Campaigns]
      operationId: openCampaignRehearsal
      summary: Open shadow twins of a real campaign's sales
      security: [{operator: ["seckill:admin"]}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/CampaignRehearsal"}}}}
      responses:
        "201": {$ref: "#/components/responses/Campaign"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Campaigns]
      operationId: purgeCampaignRehearsal
      summary: Purge the shadow campaign with this id
      security: [{operator: ["seckill:admin"]}]
      responses:
        "204": {description: Purged}
        default: {$ref: "#/components/responses/Problem"}
  /admin/campaigns/{campaignId}/books:
    parameters:
      - {$ref: "#/components/parameters/campaignId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Campaigns]
      operationId: getCampaignBooks
      summary: Where the units and the money are, in all and in each wave
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/wave"}
      responses:
        "200": {description: The books, content: {application/json: {schema: {$ref: "#/components/schemas/CampaignBooks"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/campaigns/{campaignId}/sales.csv:
    parameters:
      - {$ref: "#/components/parameters/campaignId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Campaigns]
      operationId: exportSales
      summary: A campaign's sales as a file that imports back unchanged
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/wave"}
      responses:
        "200": {$ref: "#/components/responses/Csv"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/campaigns/{campaignId}/orders.csv:
    parameters:
      - {$ref: "#/components/parameters/campaignId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Campaigns]
      operationId: exportCampaignOrders
      summary: A campaign's orders as a file
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/wave"}
        - {$ref: "#/components/parameters/status"}
      responses:
        "200": {$ref: "#/components/responses/Csv"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/orders:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Support]
      operationId: listOrdersOfBuyer
      summary: The orders of a buyer or of a payment, newest first
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {name: buyerId, in: query, description: Give this or paymentId, schema: {type: string}}
        - {name: paymentId, in: query, description: As the webhook reported it, schema: {type: string}}
        - {$ref: "#/components/parameters/status"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200": {$ref: "#/components/responses/Orders"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/orders/{orderId}:
    parameters:
      - {$ref: "#/components/parameters/orderId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Support]
      operationId: getOrder
      summary: Any written order
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Support]
      operationId: editOrder
      summary: Change an order's address, metadata or total
      security: [{operator: ["seckill:admin"]}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/OrderPatch"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/orders/{orderId}/cancel:
    parameters:
      - {$ref: "#/components/parameters/orderId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Support]
      operationId: cancelOrder
      summary: Cancel an unpaid order
      security: [{operator: ["seckill:admin"]}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Undoing"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/orders/{orderId}/refund:
    parameters:
      - {$ref: "#/components/parameters/orderId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Support]
      operationId: refundOrder
      summary: Refund a paid order, or a part of it
      security: [{operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Undoing"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/orders/{orderId}/unredeem:
    parameters:
      - {$ref: "#/components/parameters/orderId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Support]
      operationId: unredeemVoucher
      summary: Make a redeemed voucher usable again
      security: [{operator: ["seckill:admin"]}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Unredemption"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/orders/{orderId}/timeline:
    parameters:
      - {$ref: "#/components/parameters/orderId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Support]
      operationId: getTimeline
      summary: What has happened to an order, oldest first
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      responses:
        "200": {description: The timeline, content: {application/json: {schema: {$ref: "#/components/schemas/Timeline"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/buyers/{buyerId}/data:
    parameters:
      - {$ref: "#/components/parameters/buyerId"}
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Support]
      operationId: getBuyerData
      summary: All that is held about a buyer
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      responses:
        "200": {description: The data, content: {application/json: {schema: {$ref: "#/components/schemas/BuyerData"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/buyers/{buyerId}/erase:
    parameters:
      - {$ref: "#/components/parameters/buyerId"}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Support]
      operationId: eraseBuyer
      summary: Erase a buyer, and keep the books
      description: Safe to send again. It is a 409 `WRONG_STATE` while the buyer has an unpaid order, an unused voucher, or money owed or in dispute.
      security: [{operator: ["seckill:admin"]}]
      responses:
        "200": {description: It is done, content: {application/json: {schema: {$ref: "#/components/schemas/Erased"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/redemptions:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Support]
      operationId: redeemVoucher
      summary: Redeem a voucher, once
      security: [{operator: ["seckill:redeem"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Redemption"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/refunds/owed:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Support]
      operationId: listRefundsOwed
      summary: Refunds that are due or have failed
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200": {$ref: "#/components/responses/Refunds"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/refunds/{refundId}/retry:
    parameters:
      - {name: refundId, in: path, required: true, schema: {type: string}}
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Support]
      operationId: retryRefund
      summary: Try a refund that failed at its provider again
      security: [{operator: ["seckill:admin"]}]
      responses:
        "200": {description: Its refund record, content: {application/json: {schema: {$ref: "#/components/schemas/Refund"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/statements:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Support]
      operationId: compareStatement
      summary: Compare a provider's statement with the ledger
      description: The body is the file as it was downloaded, of at most 32 MiB. The fees in it are stored with their payments.
      security: [{operator: ["seckill:admin"]}]
      parameters:
        - {name: provider, in: query, required: true, schema: {type: string, enum: [alipay, stripe, wechat]}}
        - {name: from, in: query, description: By default the start of the file's first day, schema: {type: string, format: date-time}}
        - {name: to, in: query, description: By default the end of the file's last day, schema: {type: string, format: date-time}}
      requestBody: {required: true, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
      responses:
        "200": {description: Every difference, content: {application/json: {schema: {$ref: "#/components/schemas/StatementReport"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/payments.csv:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Support]
      operationId: exportPayments
      summary: Every payment and refund as a file
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {name: from, in: query, description: Included, schema: {type: string, format: date-time}}
        - {name: to, in: query, description: Not included, schema: {type: string, format: date-time}}
      responses:
        "200": {$ref: "#/components/responses/Csv"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/payments/unmatched:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Support]
      operationId: listUnmatchedPayments
      summary: Payments with no order and no refund
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200": {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/Payments"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/payments/unmatched/refund:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Support]
      operationId: refundUnmatchedPayment
      summary: Give an unmatched payment back
      security: [{operator: ["seckill:admin"]}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/UnmatchedRefund"}}}}
      responses:
        "200": {description: Its refund record, content: {application/json: {schema: {$ref: "#/components/schemas/Refund"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/blacklist:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [Blacklist]
      operationId: listBans
      summary: The bans in force
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {name: q, in: query, description: Part of the value or reason, schema: {type: string}}
        - {name: value, in: query, description: The exact value, schema: {type: string}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200": {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/Bans"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Blacklist]
      operationId: addBan
      summary: Ban a buyer, an address or a range
      security: [{operator: ["seckill:admin"]}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewBan"}}}}
      responses:
        "201": {description: In force within 2 s, content: {application/json: {schema: {$ref: "#/components/schemas/Ban"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/blacklist/{banId}:
    parameters:
      - {name: banId, in: path, required: true, schema: {type: string}}
      - {$ref: "#/components/parameters/pressureTest"}
    delete:
      tags: [Blacklist]
      operationId: liftBan
      summary: Lift a ban
      security: [{operator: ["seckill:admin"]}]
      responses:
        "204": {description: Lifted within 2 s}
        default: {$ref: "#/components/responses/Problem"}
  /admin/blacklist/import:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [Blacklist]
      operationId: importBans
      summary: Add a file of bans, all or none
      security: [{operator: ["seckill:admin"]}]
      requestBody: {required: true, content: {text/csv: {schema: {type: string}, example: 'type,value,reason

        BUYER,u-1001,scalper

        '}}}
      responses:
        "200": {description: Added, content: {application/json: {schema: {$ref: "#/components/schemas/Imported"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/audit-log:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [System]
      operationId: listAuditLog
      summary: Who changed what, newest first
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {name: operator, in: query, description: Only by this operator, schema: {type: string}}
        - {name: action, in: query, description: Such as sale.edit, schema: {type: string}}
        - {name: target, in: query, description: 'The id of a sale, order or ban', schema: {type: string}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200": {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/AuditLog"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/health:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [System]
      operationId: getHealth
      summary: Each part's state and backlog
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      responses:
        "200": {description: Also while a part is down, content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/dead-letters/replay:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [System]
      operationId: replayDeadLetters
      summary: Send the dead letters back to their topics
      security: [{operator: ["seckill:admin"]}]
      responses:
        "200": {description: Sent, content: {application/json: {schema: {type: object, required: [replayed], properties: {replayed: {type: integer}}}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/failed-events:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    get:
      tags: [System]
      operationId: listFailedEvents
      summary: Events that the shop's URL has not taken, newest first
      description: Each is sent again after 0.5 s, doubling to 30 s. Later events of its order wait behind it, and are listed too.
      security: [{operator: ["seckill:read"]}, {operator: ["seckill:admin"]}]
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200": {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/FailedEvents"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/failed-events/retry:
    parameters:
      - {$ref: "#/components/parameters/pressureTest"}
    post:
      tags: [System]
      operationId: retryFailedEvents
      summary: Make every failed event due now
      security: [{operator: ["seckill:admin"]}]
      responses:
        "200": {description: They are due, content: {application/json: {schema: {type: object, required: [retried], properties: {retried: {type: integer}}}}}}
        default: {$ref: "#/components/responses/Problem"}
  /admin/failed-events/{failedEventId}:
    parameters:
      - {name: failedEventId, in: path, required: true, description: 'The `id` in the list, not the `eventId`', schema: {type: string}}
      - {$ref: "#/components/parameters/pressureTest"}
    delete:
      tags: [System]
      operationId: discardFailedEvent
      summary: Give up a failed event
      security: [{operator: ["seckill:admin"]}]
      responses:
        "204": {description: 'It is not sent again, and the next event of its order goes on'}
        default: {$ref: "#/components/responses/Problem"}

webhooks:
  event:
    post:
      operationId: receiveEvent
      summary: What the order-events topic and the shop's URL get, at least once
      security: [{standardWebhooks: []}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Event"}}}}
      responses: {2XX: {description: Taken. Anything else has the event sent again. Only later events of the same order wait for it.}}

components:
  securitySchemes:
    buyer: {type: http, scheme: bearer, bearerFormat: JWT, description: A token of the shop's own login}
    operator: {type: http, scheme: bearer, bearerFormat: JWT, description: A token signed with the operators' key}
    standardWebhooks: {type: apiKey, in: header, name: webhook-signature, description: With webhook-id and webhook-timestamp}
    providerSignature: {type: apiKey, in: header, name: Stripe-Signature, description: "Or the signature of Alipay or WeChat Pay, where that provider puts it"}
  parameters:
    saleId: {name: saleId, in: path, required: true, schema: {type: string}}
    buyerId: {name: buyerId, in: path, required: true, description: Percent-encoded, schema: {type: string, maxLength: 128}}
    campaignId: {name: campaignId, in: path, required: true, schema: {type: string}}
    wave: {name: startsAt, in: query, description: Only the sales with this start, schema: {type: string, format: date-time}}
    orderId: {name: orderId, in: path, required: true, schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    cursor: {name: cursor, in: query, description: The `next` of the page before, schema: {type: string}}
    state: {name: state, in: query, description: "One or more states of a sale, with commas", schema: {type: string}}
    status: {name: status, in: query, description: "One or more statuses of an order, with commas", schema: {type: string}}
    pressureTest: {name: X-Pressure-Test, in: header, description: "With true, the request acts on shadow data", schema: {type: boolean}}
    idempotencyKey: {name: Idempotency-Key, in: header, description: The same for every try of one request, schema: {type: string, maxLength: 128}}
  responses:
    Problem:
      description: A refusal. A 429 or 503 has Retry-After, and after a 503 the outcome may be unknown.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Sale: {description: The sale, headers: {ETag: {schema: {type: string}}}, content: {application/json: {schema: {$ref: "#/components/schemas/Sale"}}}}
    Campaign: {description: The campaign, headers: {ETag: {schema: {type: string}}}, content: {application/json: {schema: {$ref: "#/components/schemas/Campaign"}}}}
    Order: {description: The order, content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
    Standing: {description: The caller's entry, content: {application/json: {schema: {$ref: "#/components/schemas/Standing"}}}}
    Orders: {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/Orders"}}}}
    Refunds: {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/Refunds"}}}}
    Csv: {description: UTF-8 with a byte order mark, content: {text/csv: {schema: {type: string}}}}
  schemas:
    Problem:
      type: object
      required: [type, title, status, code, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        code: {type: string, enum: [INVALID_REQUEST, UNAUTHENTICATED, FORBIDDEN, BLACKLISTED, CHALLENGE_REQUIRED, NOT_FOUND, SALE_NOT_FOUND, ORDER_NOT_FOUND, METHOD_NOT_ALLOWED, NOT_STARTED, PAUSED, ENDED, SOLD_OUT, NOT_ENOUGH_STOCK, ALREADY_PURCHASED, LIMIT_REACHED, ENTRY_REQUIRED, PRICE_CHANGED, WRONG_STATE, STALE_VERSION, TOO_LARGE, IP_LIMITED, RATE_LIMITED, HEADERS_TOO_LARGE, INTERNAL_ERROR, UNAVAILABLE]}
        detail: {type: string}
        field: {type: string, description: What is wrong in a 400}
        orderId: {type: string, description: With ALREADY_PURCHASED}
        limit: {type: string, enum: [maxUnitsPerBuyer, maxUnitsPerProduct], description: With LIMIT_REACHED}
        unitsAllowed: {type: integer, description: How many more units that limit allows the buyer}
        saleIds: {type: array, items: {type: string}, description: The sales whose orders count against that limit}
        lines: {type: array, description: Of a refused import, items: {type: object, required: [line, detail], properties: {sheet: {type: string}, line: {type: integer}, column: {type: string}, detail: {type: string}}}}
    Challenge:
      type: object
      description: A proof of work has ALTCHA's fields, and a captcha has those of its widget.
      required: [type]
      properties:
        type: {type: string, enum: [NONE, PROOF_OF_WORK, CAPTCHA]}
        algorithm: {type: string}
        challenge: {type: string, description: "The SHA-256 of the salt and a number, in hex"}
        maxnumber: {type: integer}
        salt: {type: string}
        signature: {type: string}
        provider: {type: [string, "null"], enum: [TURNSTILE, HCAPTCHA, RECAPTCHA, null]}
        siteKey: {type: string}
        scriptUrl: {type: string}
    Solution:
      type: object
      required: [solution]
      properties:
        solution: {type: string, maxLength: 12000, description: ALTCHA's payload in Base64 or the captcha's token}
    Pass:
      type: object
      required: [pass, expiresAt]
      properties:
        pass: {type: string}
        expiresAt: {type: string, format: date-time}
    Timeline:
      type: object
      required: [orderId, status, items]
      properties:
        orderId: {type: string}
        status: {type: [string, "null"], description: "The order's, or null if there is only a payment with this id"}
        items: {type: array, items: {$ref: "#/components/schemas/TimelineStep"}}
    TimelineStep:
      type: object
      required: [at, type]
      properties:
        at: {type: string, format: date-time}
        type: {type: string, enum: [CLAIMED, WRITTEN, PAYMENT_ATTEMPT, PAYMENT, OPERATOR_ACTION, REFUND, EVENT]}
        id: {type: string, description: "Of the attempt, the payment, the refund or the event"}
        name: {type: string, description: "The attempt's channel, the payment's method, the event's type or the operator's action"}
        status: {type: string, description: "As it is now. An event is PENDING, PUBLISHED, DELIVERED, RETRYING or GIVEN_UP."}
        provider: {type: string}
        amount: {type: integer, format: int64}
        currency: {type: string}
        operator: {type: string}
        error: {type: string}
    BuyerData:
      type: object
      required: [buyerId, orders, entries, paymentAttempts, payments, refunds, events, auditEntries, bans]
      properties:
        buyerId: {type: string}
        orders: {type: array, items: {$ref: "#/components/schemas/Order"}}
        entries: {type: array, items: {type: object, additionalProperties: true}}
        paymentAttempts: {type: array, items: {type: object, additionalProperties: true}}
        payments: {type: array, items: {type: object, additionalProperties: true}}
        refunds: {type: array, items: {type: object, additionalProperties: true}}
        events: {type: array, items: {type: object, additionalProperties: true}}
        auditEntries: {type: array, items: {type: object, additionalProperties: true}}
        bans: {type: array, items: {type: object, additionalProperties: true}}
        shadow: {type: object, additionalProperties: true, description: The same lists from the shadow lane}
    Erased:
      type: object
      required: [orders, entries, banKept]
      properties:
        orders: {type: integer}
        entries: {type: integer}
        banKept: {type: boolean, description: A ban in force keeps the buyer's id}
    Time:
      type: object
      required: [now]
      properties:
        now: {type: string, format: date-time}
    PublicSale:
      type: object
      required: [id, state, stock, remaining, productId, kind, title, subtitle, rules, imageUrl, shopId, price,
        listPrice, faceValue, currency, startsAt, endsAt, validUntil, maxQuantity, onePerBuyer, allowRebuy,
        requiredScope, buyerRefunds, paymentWindowSeconds, mode, waitlist, entriesOpenAt, seedHash, seed,
        shippingFee, needsDelivery, campaignId, variant, earlyAccess, maxRebuys, beacon, beaconRound, beaconSignature,
        beaconProblem, challenge]
      properties:
        id: {type: string}
        state: {type: string, enum: [SCHEDULED, OPEN, PAUSED, SOLD_OUT, ENDED]}
        stock: {type: [integer, "null"], description: None if it has no limit}
        remaining: {type: [integer, "null"]}
        productId: {type: string}
        kind: {type: string, enum: [GOODS, VOUCHER]}
        mode: {type: string, enum: [FIRST_COME, DRAW]}
        waitlist: {type: boolean}
        entriesOpenAt: {type: [string, "null"], format: date-time}
        seedHash: {type: [string, "null"], description: "SHA-256 of the bytes of a draw's seed, in hex"}
        seed: {type: [string, "null"], description: "In hex, once the draw is made"}
        beacon: {type: boolean}
        beaconRound: {type: [integer, "null"], format: int64, description: The round of drand's quicknet on which the draw depends}
        beaconSignature: {type: [string, "null"], description: "In hex, once the draw is made"}
        beaconProblem: {type: [string, "null"], enum: [UNREACHABLE, BAD_SIGNATURE, null], description: Why the draw is late}
        title: {type: string}
        subtitle: {type: [string, "null"]}
        rules: {type: [string, "null"]}
        imageUrl: {type: [string, "null"]}
        shopId: {type: [string, "null"]}
        price: {type: integer, format: int64}
        listPrice: {type: [integer, "null"], format: int64}
        faceValue: {type: [integer, "null"], format: int64}
        currency: {type: string}
        startsAt: {type: string, format: date-time}
        endsAt: {type: [string, "null"], format: date-time}
        validUntil: {type: [string, "null"], format: date-time}
        maxQuantity: {type: integer}
        onePerBuyer: {type: boolean}
        allowRebuy: {type: boolean}
        requiredScope: {type: [string, "null"]}
        buyerRefunds: {type: boolean}
        paymentWindowSeconds: {type: integer}
        shippingFee: {type: integer, format: int64}
        needsDelivery: {type: boolean}
        campaignId: {type: [string, "null"]}
        variant: {type: [string, "null"]}
        earlyAccess: {type: array, items: {$ref: "#/components/schemas/EarlyAccess"}}
        maxRebuys: {type: [integer, "null"]}
        challenge: {type: string, enum: [NONE, PROOF_OF_WORK, CAPTCHA]}
    Sale:
      type: object
      required: [id, state, stock, remaining, productId, kind, title, subtitle, rules, imageUrl, shopId, price,
        listPrice, faceValue, currency, startsAt, endsAt, validUntil, maxQuantity, onePerBuyer, allowRebuy,
        requiredScope, buyerRefunds, paymentWindowSeconds, paymentGraceSeconds, holdExpiry, draft, maxClaimsPerSecond,
        unsold, burst, buckets, version, createdAt, mode, waitlist, entriesOpenAt, seedHash, seed,
        shippingFee, needsDelivery, campaignId, variant, earlyAccess, maxRebuys, beacon, beaconRound, beaconSignature,
        beaconProblem, challenge]
      properties:
        id: {type: string}
        state: {type: string, enum: [SCHEDULED, OPEN, PAUSED, SOLD_OUT, ENDED]}
        stock: {type: [integer, "null"], description: None if it has no limit}
        remaining: {type: [integer, "null"]}
        productId: {type: string}
        kind: {type: string, enum: [GOODS, VOUCHER]}
        mode: {type: string, enum: [FIRST_COME, DRAW]}
        waitlist: {type: boolean}
        entriesOpenAt: {type: [string, "null"], format: date-time}
        seedHash: {type: [string, "null"], description: "SHA-256 of the bytes of a draw's seed, in hex"}
        seed: {type: [string, "null"], description: "In hex, once the draw is made"}
        beacon: {type: boolean}
        beaconRound: {type: [integer, "null"], format: int64, description: The round of drand's quicknet on which the draw depends}
        beaconSignature: {type: [string, "null"], description: "In hex, once the draw is made"}
        beaconProblem: {type: [string, "null"], enum: [UNREACHABLE, BAD_SIGNATURE, null], description: Why the draw is late}
        title: {type: string}
        subtitle: {type: [string, "null"]}
        rules: {type: [string, "null"]}
        imageUrl: {type: [string, "null"]}
        shopId: {type: [string, "null"]}
        price: {type: integer, format: int64}
        listPrice: {type: [integer, "null"], format: int64}
        faceValue: {type: [integer, "null"], format: int64}
        currency: {type: string}
        startsAt: {type: string, format: date-time}
        endsAt: {type: [string, "null"], format: date-time}
        validUntil: {type: [string, "null"], format: date-time}
        maxQuantity: {type: integer}
        onePerBuyer: {type: boolean}
        allowRebuy: {type: boolean}
        requiredScope: {type: [string, "null"]}
        buyerRefunds: {type: boolean}
        paymentWindowSeconds: {type: integer}
        paymentGraceSeconds: {type: integer}
        holdExpiry: {type: boolean}
        draft: {type: boolean}
        maxClaimsPerSecond: {type: integer}
        burst: {type: integer}
        unsold: {type: [integer, "null"], description: "Only in a list, for an ended sale, while the ledger answers"}
        buckets: {type: integer}
        version: {type: integer, format: int64}
        createdAt: {type: string, format: date-time}
        shippingFee: {type: integer, format: int64}
        needsDelivery: {type: boolean}
        campaignId: {type: [string, "null"]}
        variant: {type: [string, "null"]}
        earlyAccess: {type: array, items: {$ref: "#/components/schemas/EarlyAccess"}}
        maxRebuys: {type: [integer, "null"]}
        challenge: {type: string, enum: [NONE, PROOF_OF_WORK, CAPTCHA]}
    SalePatch:
      type: object
      description: A JSON merge patch. A field that is left out stays as it is, and a null takes one back to its default.
      properties:
        title: {type: string, minLength: 1, maxLength: 255}
        subtitle: {type: [string, "null"], maxLength: 255}
        rules: {type: [string, "null"], maxLength: 1024}
        imageUrl: {type: [string, "null"], maxLength: 1024}
        shopId: {type: [string, "null"], maxLength: 128}
        price: {type: integer, format: int64, minimum: 0, maximum: 1000000000000}
        listPrice: {type: [integer, "null"], format: int64, minimum: 0, maximum: 1000000000000}
        faceValue: {type: [integer, "null"], format: int64, minimum: 0, maximum: 1000000000000, description: Of a voucher}
        startsAt: {type: string, format: date-time}
        endsAt: {type: [string, "null"], format: date-time, description: Required for goods}
        validUntil: {type: [string, "null"], format: date-time, description: Of a voucher}
        entriesOpenAt: {type: [string, "null"], format: date-time, description: Of a draw. By default at once.}
        waitlist: {type: boolean, description: Always on in a draw. It cannot be switched off.}
        draft: {type: boolean}
        maxQuantity: {type: integer, minimum: 1, maximum: 100}
        allowRebuy: {type: boolean}
        requiredScope: {type: [string, "null"], maxLength: 128}
        buyerRefunds: {type: boolean, description: By default true for vouchers}
        paymentWindowSeconds: {type: integer, minimum: 1, maximum: 2592000}
        paymentGraceSeconds: {type: integer, minimum: 0, maximum: 2592000}
        holdExpiry: {type: boolean}
        maxClaimsPerSecond: {type: integer, minimum: 1, maximum: 10000000}
        burst: {type: integer, minimum: 1, maximum: 10000000, description: By default one second's worth}
        shippingFee: {type: integer, format: int64, minimum: 0, maximum: 1000000000000, description: Of goods. It is added once to each order.}
        needsDelivery: {type: boolean, description: Of goods. A payment cannot be started until the order has an address.}
        variant: {type: [string, "null"], maxLength: 128, description: Such as a size}
        earlyAccess: {type: [array, "null"], maxItems: 10, items: {$ref: "#/components/schemas/EarlyAccess"}, description: Not in a draw}
        maxRebuys: {type: [integer, "null"], minimum: 0, maximum: 1000, description: How often a buyer may claim again after their order was freed. It needs onePerBuyer.}
        challenge: {type: [string, "null"], enum: [NONE, PROOF_OF_WORK, CAPTCHA, null], description: What a buyer must solve to get a pass}
    NewSale:
      type: object
      required: [productId, title, price, currency, startsAt]
      properties:
        title: {type: string, minLength: 1, maxLength: 255}
        subtitle: {type: [string, "null"], maxLength: 255}
        rules: {type: [string, "null"], maxLength: 1024}
        imageUrl: {type: [string, "null"], maxLength: 1024}
        shopId: {type: [string, "null"], maxLength: 128}
        price: {type: integer, format: int64, minimum: 0, maximum: 1000000000000}
        listPrice: {type: [integer, "null"], format: int64, minimum: 0, maximum: 1000000000000}
        faceValue: {type: [integer, "null"], format: int64, minimum: 0, maximum: 1000000000000, description: Of a voucher}
        startsAt: {type: string, format: date-time}
        endsAt: {type: [string, "null"], format: date-time, description: Required for goods}
        validUntil: {type: [string, "null"], format: date-time, description: Of a voucher}
        entriesOpenAt: {type: [string, "null"], format: date-time, description: Of a draw. By default at once.}
        beacon: {type: boolean, default: false, description: Makes a draw's order depend on a public beacon too. It cannot change.}
        waitlist: {type: boolean, default: false, description: Always on in a draw. It cannot be switched off.}
        draft: {type: boolean, default: false}
        maxQuantity: {type: integer, minimum: 1, maximum: 100, default: 1}
        allowRebuy: {type: boolean, default: true}
        requiredScope: {type: [string, "null"], maxLength: 128}
        buyerRefunds: {type: boolean, description: By default true for vouchers}
        paymentWindowSeconds: {type: integer, minimum: 1, maximum: 2592000, default: 1800}
        paymentGraceSeconds: {type: integer, minimum: 0, maximum: 2592000, default: 60}
        holdExpiry: {type: boolean, default: false}
        maxClaimsPerSecond: {type: integer, minimum: 1, maximum: 10000000, default: 10000}
        burst: {type: integer, minimum: 1, maximum: 10000000, description: By default one second's worth}
        productId: {type: string, minLength: 1, maxLength: 128}
        kind: {type: string, enum: [GOODS, VOUCHER], default: GOODS}
        mode: {type: string, enum: [FIRST_COME, DRAW], default: FIRST_COME}
        currency: {type: string, description: ISO 4217}
        stock: {type: integer, minimum: 1, maximum: 10000000, description: Required for goods}
        onePerBuyer: {type: boolean, default: true}
        buckets: {type: integer, minimum: 1, maximum: 64, default: 8}
        shippingFee: {type: integer, format: int64, minimum: 0, maximum: 1000000000000, description: Of goods. It is added once to each order.}
        needsDelivery: {type: boolean, description: Of goods. A payment cannot be started until the order has an address.}
        variant: {type: [string, "null"], maxLength: 128, description: Such as a size}
        earlyAccess: {type: [array, "null"], maxItems: 10, items: {$ref: "#/components/schemas/EarlyAccess"}, description: Not in a draw}
        maxRebuys: {type: [integer, "null"], minimum: 0, maximum: 1000, description: How often a buyer may claim again after their order was freed. It needs onePerBuyer.}
        challenge: {type: [string, "null"], enum: [NONE, PROOF_OF_WORK, CAPTCHA, null], description: What a buyer must solve to get a pass}
        campaignId: {type: [string, "null"], description: It cannot change later}
      examples: [{productId: phone-1, title: Phone, price: 199900, currency: CNY, stock: 1000, startsAt: "2030-06-18T20:00:00+08:00", endsAt: "2030-06-18T21:00:00+08:00"}]
    EarlyAccess:
      type: object
      required: [scope, startsAt]
      properties:
        scope: {type: string, minLength: 1, maxLength: 128}
        startsAt: {type: string, format: date-time, description: Before the sale's own}
    CampaignSummary:
      type: object
      required: [id, title, timeZone, maxUnitsPerBuyer, maxUnitsPerProduct, state, startsAt]
      properties:
        id: {type: string}
        title: {type: string}
        timeZone: {type: string}
        maxUnitsPerBuyer: {type: [integer, "null"]}
        maxUnitsPerProduct: {type: [integer, "null"]}
        state: {type: string, enum: [SCHEDULED, OPEN, PAUSED, SOLD_OUT, ENDED], description: "The first of OPEN, SCHEDULED, PAUSED, SOLD_OUT and ENDED that any sale has"}
        startsAt: {type: string, format: date-time, description: Of the first wave}
    PublicCampaign:
      type: object
      required: [id, title, timeZone, maxUnitsPerBuyer, maxUnitsPerProduct, state, startsAt, waves]
      properties:
        id: {type: string}
        title: {type: string}
        timeZone: {type: string}
        maxUnitsPerBuyer: {type: [integer, "null"]}
        maxUnitsPerProduct: {type: [integer, "null"]}
        state: {type: string, enum: [SCHEDULED, OPEN, PAUSED, SOLD_OUT, ENDED], description: "The first of OPEN, SCHEDULED, PAUSED, SOLD_OUT and ENDED that any sale has"}
        startsAt: {type: string, format: date-time, description: Of the first wave}
        waves: {type: array, items: {$ref: "#/components/schemas/Wave"}}
    Wave:
      type: object
      required: [startsAt, products]
      properties:
        startsAt: {type: string, format: date-time}
        products: {type: array, items: {$ref: "#/components/schemas/Product"}}
    Product:
      type: object
      required: [productId, title, variants]
      properties:
        productId: {type: string}
        title: {type: string}
        variants: {type: array, items: {$ref: "#/components/schemas/PublicSale"}}
    Campaign:
      type: object
      required: [id, version, title, timeZone, maxUnitsPerBuyer, maxUnitsPerProduct, currency, buckets, createdAt]
      properties:
        id: {type: string}
        version: {type: integer, format: int64}
        title: {type: string}
        timeZone: {type: string}
        maxUnitsPerBuyer: {type: [integer, "null"]}
        maxUnitsPerProduct: {type: [integer, "null"]}
        currency: {type: [string, "null"]}
        buckets: {type: integer}
        createdAt: {type: string, format: date-time}
    CampaignPatch:
      type: object
      description: A JSON merge patch
      properties:
        title: {type: string, minLength: 1, maxLength: 255}
        timeZone: {type: string, description: An IANA name}
        maxUnitsPerBuyer: {type: [integer, "null"], minimum: 1, maximum: 1000, description: In one buyer's live orders}
        maxUnitsPerProduct: {type: [integer, "null"], minimum: 1, maximum: 1000, description: The same for each productId}
        currency: {type: [string, "null"], description: For the rows of an import that name none}
    NewCampaign:
      type: object
      required: [title, timeZone]
      properties:
        title: {type: string, minLength: 1, maxLength: 255}
        timeZone: {type: string, description: An IANA name}
        maxUnitsPerBuyer: {type: [integer, "null"], minimum: 1, maximum: 1000, description: In one buyer's live orders}
        maxUnitsPerProduct: {type: [integer, "null"], minimum: 1, maximum: 1000, description: The same for each productId}
        currency: {type: [string, "null"], description: For the rows of an import that name none}
        buckets: {type: integer, minimum: 1, maximum: 64, default: 4, description: Of each of its sales}
      examples: [{title: "618", timeZone: Asia/Shanghai, currency: CNY, maxUnitsPerBuyer: 3, maxUnitsPerProduct: 1}]
    WaveChoice:
      type: object
      properties:
        startsAt: {type: string, format: date-time, description: The start of one wave. By default all waves.}
    CampaignRehearsal:
      type: object
      properties:
        startsAt: {type: string, format: date-time, description: When the first wave starts. By default now.}
        wave: {type: string, format: date-time, description: The real start of the one wave to rehearse}
    SalesChanged:
      type: object
      required: [changed, unchanged]
      properties:
        changed: {type: integer}
        unchanged: {type: integer}
    ImportReport:
      type: object
      required: [created, updated, unchanged]
      properties:
        created: {type: integer}
        updated: {type: integer}
        unchanged: {type: integer}
        notInFile: {type: integer, description: Sales that no row names. They stay as they are.}
        warnings: {type: array, items: {$ref: "#/components/schemas/ImportWarning"}}
        ignoredColumns: {type: array, items: {type: string}}
        ignoredSheets: {type: array, items: {type: string}}
        changes: {type: array, maxItems: 1000, description: Only in a dry run, items: {$ref: "#/components/schemas/ImportChange"}}
    ImportWarning:
      type: object
      required: [line, detail]
      properties:
        sheet: {type: string}
        line: {type: integer}
        column: {type: string}
        detail: {type: string}
    ImportChange:
      type: object
      required: [line, saleId, productId, variant, title, startsAt, currency, fields]
      properties:
        line: {type: integer}
        saleId: {type: [string, "null"], description: None for a new sale}
        productId: {type: string}
        variant: {type: [string, "null"]}
        title: {type: string}
        startsAt: {type: string, format: date-time}
        currency: {type: string}
        fields: {type: object, additionalProperties: {type: object, required: [from, to], properties: {from: {}, to: {}}}}
    CampaignBooks:
      type: object
      description: The money is in the first sale's currency. It is absent if the campaign has neither a sale nor a currency.
      required: [stock, available, queued, pendingPayment, sold, unsold, balanced, otherCurrencies, sales, waves]
      properties:
        stock: {type: [integer, "null"]}
        available: {type: [integer, "null"]}
        queued: {type: integer}
        pendingPayment: {type: integer}
        sold: {type: integer}
        unsold: {type: [integer, "null"]}
        balanced: {type: boolean}
        currency: {type: string}
        received: {type: integer, format: int64}
        refunded: {type: integer, format: int64}
        owed: {type: integer, format: int64, description: In refunds that are due or have failed}
        unmatched: {type: integer, format: int64}
        otherCurrencies: {type: array, items: {$ref: "#/components/schemas/Money"}}
        sales: {type: integer}
        waves: {type: array, items: {$ref: "#/components/schemas/WaveBooks"}}
    WaveBooks:
      type: object
      required: [stock, available, queued, pendingPayment, sold, unsold, balanced, otherCurrencies, sales, startsAt, states]
      properties:
        startsAt: {type: string, format: date-time}
        sales: {type: integer}
        states: {type: object, description: The number of sales in each state or in DRAFT, additionalProperties: {type: integer}}
        stock: {type: [integer, "null"]}
        available: {type: [integer, "null"]}
        queued: {type: integer}
        pendingPayment: {type: integer}
        sold: {type: integer}
        unsold: {type: [integer, "null"]}
        balanced: {type: boolean}
        currency: {type: string}
        received: {type: integer, format: int64}
        refunded: {type: integer, format: int64}
        owed: {type: integer, format: int64, description: In refunds that are due or have failed}
        unmatched: {type: integer, format: int64}
        otherCurrencies: {type: array, items: {$ref: "#/components/schemas/Money"}}
    Adjustment:
      type: object
      required: [delta]
      properties:
        delta: {type: integer, minimum: -10000000, maximum: 10000000, description: Not 0}
    Claim:
      type: object
      properties:
        quantity: {type: integer, minimum: 1, maximum: 100, default: 1}
        reference: {type: string, maxLength: 128, description: The shop's own text}
        maxPrice: {type: integer, format: int64, minimum: 0, maximum: 1000000000000, description: The highest unit price that the buyer accepts}
    Queued:
      type: object
      required: [orderId, status]
      properties:
        orderId: {type: string}
        status: {type: string, enum: [QUEUED]}
    Standing:
      type: object
      required: [status, position, orderId, askAgainInSeconds]
      properties:
        status: {type: string, enum: [WAITING, WON, LOST]}
        position: {type: [integer, "null"], format: int64, description: "1 for the head. None before the draw, and until the entry is stored."}
        orderId: {type: [string, "null"]}
        askAgainInSeconds: {type: [integer, "null"]}
    Order:
      type: object
      required: [orderId, saleId, buyerId, quantity, amount, currency, status, position, reference, cancelReason,
        paymentMethod, redemptionCode, refundId, expiresAt, claimedAt, createdAt, paidAt, redeemedAt, refundingAt,
        refundedAt, restockedAt, cancelledAt, expiredAt, productId, title, kind, validUntil, buyerRefunds, returnedPayments,
        subtotal, shippingFee, adjustments, needsDelivery, delivery, metadata, refundedAmount, refundedQuantity, refunds, dispute,
        variant, campaignId]
      properties:
        orderId: {type: string}
        saleId: {type: string}
        buyerId: {type: string}
        quantity: {type: integer}
        amount: {type: integer, format: int64}
        currency: {type: string}
        status: {type: string, enum: [QUEUED, PENDING_PAYMENT, PAID, REDEEMED, REFUNDING, REFUNDED, CANCELLED, EXPIRED, REJECTED]}
        position: {type: [integer, "null"], format: int64, description: Its place in the sale}
        reference: {type: [string, "null"]}
        cancelReason: {type: [string, "null"]}
        paymentMethod: {type: [string, "null"]}
        redemptionCode: {type: [string, "null"], description: "Of a paid voucher, for its buyer and for seckill:admin"}
        refundId: {type: [string, "null"]}
        expiresAt: {type: [string, "null"], format: date-time}
        claimedAt: {type: string, format: date-time}
        createdAt: {type: [string, "null"], format: date-time}
        paidAt: {type: [string, "null"], format: date-time}
        redeemedAt: {type: [string, "null"], format: date-time}
        refundingAt: {type: [string, "null"], format: date-time}
        refundedAt: {type: [string, "null"], format: date-time}
        restockedAt: {type: [string, "null"], format: date-time}
        cancelledAt: {type: [string, "null"], format: date-time}
        expiredAt: {type: [string, "null"], format: date-time}
        variant: {type: [string, "null"]}
        campaignId: {type: [string, "null"]}
        productId: {type: string}
        title: {type: [string, "null"], description: "The sale's present title. None for a few seconds after an upgrade from 0.1.0."}
        kind: {type: string, enum: [GOODS, VOUCHER]}
        validUntil: {type: [string, "null"], format: date-time}
        buyerRefunds: {type: boolean}
        returnedPayments:
          type: array
          description: Payments that the order could not take. It is empty while the order awaits payment.
          items: {$ref: "#/components/schemas/ReturnedPayment"}
        subtotal: {type: integer, format: int64, description: "The price of the units. With shippingFee and the adjustments, it makes the amount."}
        shippingFee: {type: integer, format: int64}
        adjustments: {type: array, items: {$ref: "#/components/schemas/PriceAdjustment"}}
        needsDelivery: {type: boolean}
        delivery: {oneOf: [{$ref: "#/components/schemas/Delivery"}, {type: "null"}]}
        metadata: {type: object, additionalProperties: {type: string}}
        refundedAmount: {type: integer, format: int64, description: "The total of refunds, with those that have not succeeded yet"}
        refundedQuantity: {type: integer, description: The units of the refunds that were asked for by units}
        refunds: {type: array, items: {$ref: "#/components/schemas/OrderRefund"}}
        dispute: {type: [string, "null"], description: "OPEN, WON or LOST"}
    Delivery:
      type: object
      required: [name, lines]
      properties:
        name: {type: string, minLength: 1, maxLength: 128}
        phone: {type: [string, "null"], maxLength: 32}
        country: {type: [string, "null"], maxLength: 64}
        region: {type: [string, "null"], maxLength: 128}
        city: {type: [string, "null"], maxLength: 128}
        postalCode: {type: [string, "null"], maxLength: 32}
        lines: {type: array, minItems: 1, maxItems: 4, items: {type: string, maxLength: 255}}
    PriceAdjustment:
      type: object
      required: [label, amount]
      properties:
        label: {type: string, minLength: 1, maxLength: 64}
        amount: {type: integer, format: int64, minimum: -1000000000000, maximum: 1000000000000}
    AddressPatch:
      type: object
      required: [delivery]
      properties:
        delivery: {$ref: "#/components/schemas/Delivery"}
    OrderPatch:
      type: object
      description: A field that is named replaces the old value whole, and a null removes it.
      properties:
        delivery: {oneOf: [{$ref: "#/components/schemas/Delivery"}, {type: "null"}]}
        metadata: {type: [object, "null"], maxProperties: 20, additionalProperties: {type: string, maxLength: 255}, description: The buyer can read it too}
        adjustments: {type: [array, "null"], maxItems: 20, items: {$ref: "#/components/schemas/PriceAdjustment"}, description: Only while the order is unpaid and no payment is open}
    Providers:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Provider"}}
    Provider:
      type: object
      required: [provider, channels, currencies]
      properties:
        provider: {type: string}
        channels: {type: array, description: The first is the default, items: {$ref: "#/components/schemas/Channel"}}
        currencies: {type: array, description: Empty if it takes any, items: {type: string}}
    Channel:
      type: object
      required: [channel, kind]
      properties:
        channel: {type: string}
        kind: {type: string, enum: [REDIRECT, QR_CODE, APP]}
    NewPayment:
      type: object
      required: [provider]
      properties:
        provider: {type: string, enum: [alipay, stripe, wechat]}
        channel: {type: string}
        returnUrl: {type: string, maxLength: 1024, description: Its origin must be listed in the settings}
        openId: {type: string, maxLength: 128, description: Required for the channel jsapi}
    PaymentAttempt:
      type: object
      description: It has one of redirectUrl, qrCode and appParameters.
      required: [attemptId, provider, channel, amount, currency, expiresAt]
      properties:
        attemptId: {type: string, description: The merchant's order number at the provider}
        provider: {type: string}
        channel: {type: string}
        amount: {type: integer, format: int64}
        currency: {type: string}
        expiresAt: {type: string, format: date-time}
        redirectUrl: {type: string}
        qrCode: {type: string}
        qrImage: {type: string, description: The QR code as an SVG in a data URL}
        appParameters: {type: object, additionalProperties: {type: string}, description: For the provider's SDK in an app}
    OrderRefund:
      type: object
      required: [refundId, amount, quantity, status]
      properties:
        refundId: {type: string}
        amount: {type: integer, format: int64}
        quantity: {type: [integer, "null"]}
        status: {type: string, enum: [DUE, SUCCEEDED, FAILED]}
    DisputeState:
      type: object
      required: [dispute]
      properties:
        dispute: {type: string, enum: [OPEN, WON, LOST]}
    StatementReport:
      type: object
      required: [provider, from, to, rows, matched, onlyThere, onlyHere, onTwoOrders, otherAmount, fees]
      properties:
        provider: {type: string}
        from: {type: [string, "null"], format: date-time}
        to: {type: [string, "null"], format: date-time}
        rows: {type: integer, description: The payments and refunds in the file}
        matched: {type: integer}
        onlyThere: {type: array, items: {$ref: "#/components/schemas/StatementDifference"}}
        onlyHere: {type: array, items: {$ref: "#/components/schemas/StatementDifference"}}
        onTwoOrders: {type: array, items: {$ref: "#/components/schemas/StatementDifference"}, description: One item for each of the orders}
        otherAmount: {type: array, items: {$ref: "#/components/schemas/StatementDifference"}}
        fees: {type: array, items: {$ref: "#/components/schemas/Fee"}}
    StatementDifference:
      type: object
      required: [type, paymentId, orderId, refundId, amount, currency, line, statementAmount, statementCurrency, fee]
      properties:
        type: {type: string, enum: [PAYMENT, REFUND, FAILED_REFUND]}
        paymentId: {type: string}
        orderId: {type: [string, "null"]}
        refundId: {type: [string, "null"]}
        amount: {type: [integer, "null"], format: int64, description: In the ledger}
        currency: {type: [string, "null"]}
        line: {type: [integer, "null"], format: int64}
        statementAmount: {type: [integer, "null"], format: int64}
        statementCurrency: {type: [string, "null"]}
        fee: {type: [integer, "null"], format: int64}
    Fee:
      type: object
      required: [currency, amount]
      properties:
        currency: {type: string}
        amount: {type: integer, format: int64}
    ReturnedPayment:
      type: object
      required: [refundId, amount, currency, status]
      properties:
        refundId: {type: string}
        amount: {type: integer, format: int64}
        currency: {type: string}
        status: {type: string, enum: [DUE, SUCCEEDED, FAILED]}
    Unredemption:
      type: object
      required: [reason]
      properties:
        reason: {type: string, minLength: 1, maxLength: 255}
    Undoing:
      type: object
      properties:
        reason: {type: string, maxLength: 255}
        restock: {type: boolean, description: Of a refund. By default true for vouchers. A cancelled order's units always go back.}
        amount: {type: integer, format: int64, minimum: 1, description: Of a partial refund. It needs an Idempotency-Key.}
        quantity: {type: integer, minimum: 1, maximum: 100, description: "Of a partial refund, in place of amount"}
    Redemption:
      type: object
      required: [code]
      properties:
        code: {type: string, maxLength: 64}
        shopId: {type: string, maxLength: 128, description: Refuses another shop's voucher}
    Notice:
      type: object
      required: [type, orderId]
      properties:
        type: {type: string, enum: [payment.succeeded, payment.disputed, refund.succeeded, refund.failed]}
        orderId: {type: string}
        paymentId: {type: string, maxLength: 128, description: Required for a payment}
        amount: {type: integer, format: int64, minimum: 0, maximum: 9007199254740991, description: Required for a payment. Of a refund it must be the record's.}
        currency: {type: string, description: Required for a payment}
        method: {type: string, maxLength: 64}
        refundId: {type: string, description: "Required for a refund, unless it was begun at the provider"}
        providerRefundId: {type: string, maxLength: 128, description: "With paymentId and amount, for a refund that was begun at the provider"}
        paidAt: {type: string, format: date-time, description: The provider's time of a payment}
        fee: {type: integer, format: int64, minimum: 0, maximum: 9007199254740991, description: What the provider keeps of a payment}
        state: {type: string, enum: [OPEN, WON, LOST], description: Of a dispute. By default OPEN.}
    Receipt:
      type: object
      required: [outcome]
      properties:
        outcome: {type: string, enum: [PAID, DUPLICATE, REFUND_DUE, UNMATCHED]}
        originalOutcome: {type: string, enum: [PAID, REFUND_DUE, UNMATCHED]}
        refundId: {type: string}
    Refund:
      type: object
      required: [refundId, orderId, saleId, paymentId, amount, currency, reason, status, createdAt, settledAt,
        quantity, provider, providerRefundId, lastError]
      properties:
        refundId: {type: string}
        orderId: {type: string}
        saleId: {type: string}
        paymentId: {type: string}
        amount: {type: integer, format: int64}
        currency: {type: string}
        reason: {type: string}
        status: {type: string, enum: [DUE, SUCCEEDED, FAILED]}
        createdAt: {type: string, format: date-time}
        settledAt: {type: [string, "null"], format: date-time}
        quantity: {type: [integer, "null"]}
        provider: {type: [string, "null"], description: None if the shop's back end makes the refund}
        providerRefundId: {type: [string, "null"]}
        lastError: {type: [string, "null"]}
    Payment:
      type: object
      required: [id, orderId, paymentId, saleId, amount, currency, method, outcome, receivedAt,
        provider, paidAt, fee]
      properties:
        id: {type: string}
        orderId: {type: string}
        paymentId: {type: string}
        saleId: {type: string}
        amount: {type: integer, format: int64}
        currency: {type: string}
        method: {type: [string, "null"]}
        outcome: {type: string, enum: [PAID, REFUND_DUE, UNMATCHED]}
        receivedAt: {type: string, format: date-time}
        provider: {type: [string, "null"]}
        paidAt: {type: [string, "null"], format: date-time}
        fee: {type: [integer, "null"], format: int64}
    UnmatchedRefund:
      type: object
      required: [orderId, paymentId]
      properties:
        orderId: {type: string}
        paymentId: {type: string, maxLength: 128}
        reason: {type: string, maxLength: 255}
    Money:
      type: object
      required: [currency, received, refunded, owed, unmatched]
      properties:
        currency: {type: string}
        received: {type: integer, format: int64}
        refunded: {type: integer, format: int64}
        owed: {type: integer, format: int64, description: In refunds that are due or have failed}
        unmatched: {type: integer, format: int64}
    Books:
      type: object
      required: [stock, available, queued, pendingPayment, sold, unsold, balanced, currency, received, refunded, owed,
        unmatched, otherCurrencies]
      properties:
        stock: {type: [integer, "null"]}
        available: {type: [integer, "null"]}
        queued: {type: integer}
        pendingPayment: {type: integer}
        sold: {type: integer}
        unsold: {type: [integer, "null"]}
        balanced: {type: boolean}
        currency: {type: string}
        received: {type: integer, format: int64}
        refunded: {type: integer, format: int64}
        owed: {type: integer, format: int64, description: In refunds that are due or have failed}
        unmatched: {type: integer, format: int64}
        otherCurrencies: {type: array, items: {$ref: "#/components/schemas/Money"}}
    Funnel:
      type: object
      required: [requests, outcomes, layers, replyMillis]
      properties:
        requests: {type: integer, format: int64}
        outcomes: {type: object, additionalProperties: {type: integer}}
        layers: {type: object, additionalProperties: {type: integer}}
        replyMillis: {type: object, description: "Claims that were passed on, by the upper bound of their reply time", additionalProperties: {type: integer}}
    NewBan:
      type: object
      required: [type, value]
      properties:
        type: {type: string, enum: [BUYER, IP]}
        value: {type: string, minLength: 1, maxLength: 128, description: "A buyer id, an address or a CIDR range"}
        reason: {type: string, maxLength: 255}
        expiresAt: {type: string, format: date-time}
        cancelUnpaidOrders: {type: boolean, description: Of a buyer}
    Ban:
      type: object
      required: [id, type, value, reason, expiresAt, createdAt]
      properties:
        id: {type: string}
        type: {type: string, enum: [BUYER, IP]}
        value: {type: string}
        reason: {type: [string, "null"]}
        expiresAt: {type: [string, "null"], format: date-time}
        createdAt: {type: string, format: date-time}
        cancelledOrders: {type: integer, description: Only in the reply to cancelUnpaidOrders}
    Imported:
      type: object
      required: [added, unchanged]
      properties:
        added: {type: integer}
        unchanged: {type: integer}
        ignoredColumns: {type: array, items: {type: string}}
    AuditEntry:
      type: object
      required: [id, at, operator, action, target, details]
      properties:
        id: {type: string}
        at: {type: string, format: date-time}
        operator: {type: string}
        action: {type: string}
        target: {type: string, description: "The id of the sale, order or ban"}
        details: {type: object}
    FailedEvent:
      type: object
      required: [id, eventId, type, saleId, orderId, attempts, lastError, failedAt, retryAt]
      properties:
        id: {type: string}
        eventId: {type: string}
        type: {type: string, description: The event's type}
        saleId: {type: string}
        orderId: {type: [string, "null"], description: None for sale.closed}
        attempts: {type: integer, minimum: 0}
        lastError: {type: [string, "null"], description: None while it only waits behind an earlier event of its order}
        failedAt: {type: string, format: date-time}
        retryAt: {type: string, format: date-time}
    Backlog:
      type: object
      required: [outbox, claims, events, webhooks, failedEvents, deadLetters]
      properties:
        outbox: {type: [integer, "null"], format: int64}
        claims: {type: [integer, "null"], format: int64}
        events: {type: [integer, "null"], format: int64}
        webhooks: {type: [integer, "null"], format: int64, description: "Events that the shop's URL has yet to take, with the failed ones"}
        failedEvents: {type: [integer, "null"], format: int64}
        deadLetters: {type: [integer, "null"], format: int64}
    Health:
      type: object
      required: [status, parts, gateways, backlog]
      properties:
        status: {type: string, enum: [UP, DEGRADED]}
        parts:
          type: object
          additionalProperties:
            type: object
            required: [status]
            properties:
              status: {type: string, enum: [UP, DOWN]}
              cause: {type: string, description: "Why the part is down, usually in the store's own words."}
        gateways: {type: [integer, "null"]}
        backlog: {$ref: "#/components/schemas/Backlog"}
    Event:
      oneOf: [{$ref: "#/components/schemas/OrderEvent"}, {$ref: "#/components/schemas/RefundDue"}, {$ref: "#/components/schemas/SaleClosed"}, {$ref: "#/components/schemas/SaleStarting"}]
      discriminator:
        propertyName: type
        mapping:
          order.won: "#/components/schemas/OrderEvent"
          order.paid: "#/components/schemas/OrderEvent"
          order.cancelled: "#/components/schemas/OrderEvent"
          order.expired: "#/components/schemas/OrderEvent"
          order.redeemed: "#/components/schemas/OrderEvent"
          order.unredeemed: "#/components/schemas/OrderEvent"
          order.refunding: "#/components/schemas/OrderEvent"
          order.refunded: "#/components/schemas/OrderEvent"
          order.restocked: "#/components/schemas/OrderEvent"
          order.updated: "#/components/schemas/OrderEvent"
          order.disputed: "#/components/schemas/OrderEvent"
          refund.due: "#/components/schemas/RefundDue"
          sale.starting: "#/components/schemas/SaleStarting"
          sale.closed: "#/components/schemas/SaleClosed"
    OrderEvent:
      type: object
      required: [version, eventId, type, at, orderId, saleId, productId, buyerId, quantity, amount, currency,
        reference, claimKey, expiresAt, unitsFreed]
      properties:
        version: {type: integer, const: 1}
        eventId: {type: string}
        type: {type: string, enum: [order.won, order.paid, order.cancelled, order.expired, order.redeemed, order.unredeemed, order.refunding, order.refunded, order.restocked, order.updated, order.disputed]}
        at: {type: string, format: date-time}
        orderId: {type: string}
        saleId: {type: string}
        variant: {type: string}
        campaignId: {type: string}
        productId: {type: string}
        buyerId: {type: string}
        quantity: {type: integer}
        amount: {type: integer, format: int64}
        currency: {type: string}
        reference: {type: [string, "null"]}
        claimKey: {type: [string, "null"]}
        expiresAt: {type: [string, "null"], format: date-time}
        unitsFreed: {type: boolean}
        delivery: {$ref: "#/components/schemas/Delivery"}
        metadata: {type: object, additionalProperties: {type: string}}
        dispute: {type: string, enum: [OPEN, WON, LOST]}
    RefundDue:
      type: object
      required: [version, eventId, type, at, refundId, orderId, saleId, paymentId, amount, currency, reason]
      properties:
        version: {type: integer, const: 1}
        eventId: {type: string}
        type: {type: string, enum: [refund.due]}
        at: {type: string, format: date-time}
        refundId: {type: string}
        orderId: {type: string}
        saleId: {type: string}
        paymentId: {type: string}
        amount: {type: integer, format: int64}
        currency: {type: string}
        reason: {type: string}
        quantity: {type: integer}
        provider: {type: string, description: "If it is set, Seckill makes the refund itself"}
    SaleStarting:
      type: object
      required: [version, eventId, type, at, saleId, productId, variant, campaignId, startsAt, firstStartsAt]
      properties:
        version: {type: integer, const: 1}
        eventId: {type: string}
        type: {type: string, enum: [sale.starting]}
        at: {type: string, format: date-time}
        saleId: {type: string}
        productId: {type: string}
        variant: {type: [string, "null"]}
        campaignId: {type: [string, "null"]}
        startsAt: {type: string, format: date-time}
        firstStartsAt: {type: string, format: date-time, description: Of the earliest access}
    SaleClosed:
      type: object
      required: [version, eventId, type, at, saleId, productId, sold, unsold]
      properties:
        version: {type: integer, const: 1}
        eventId: {type: string}
        type: {type: string, enum: [sale.closed]}
        at: {type: string, format: date-time}
        saleId: {type: string}
        productId: {type: string}
        sold: {type: integer}
        unsold: {type: [integer, "null"]}
    PublicSales: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/PublicSale"}}, next: {type: [string, "null"]}}}
    Sales: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/Sale"}}, next: {type: [string, "null"]}, ignoredParameters: {$ref: "#/components/schemas/IgnoredParameters"}}}
    CampaignSummaries: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/CampaignSummary"}}, next: {type: [string, "null"]}}}
    Campaigns: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/Campaign"}}, next: {type: [string, "null"]}, ignoredParameters: {$ref: "#/components/schemas/IgnoredParameters"}}}
    Orders: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/Order"}}, next: {type: [string, "null"]}, ignoredParameters: {$ref: "#/components/schemas/IgnoredParameters"}}}
    Refunds: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/Refund"}}, next: {type: [string, "null"]}, ignoredParameters: {$ref: "#/components/schemas/IgnoredParameters"}}}
    Payments: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/Payment"}}, next: {type: [string, "null"]}, ignoredParameters: {$ref: "#/components/schemas/IgnoredParameters"}}}
    Bans: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/Ban"}}, next: {type: [string, "null"]}, ignoredParameters: {$ref: "#/components/schemas/IgnoredParameters"}}}
    FailedEvents: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/FailedEvent"}}, next: {type: [string, "null"]}, ignoredParameters: {$ref: "#/components/schemas/IgnoredParameters"}}}
    AuditLog: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/AuditEntry"}}, next: {type: [string, "null"]}, ignoredParameters: {$ref: "#/components/schemas/IgnoredParameters"}}}
    IgnoredParameters: {type: array, items: {type: string}, description: "The query parameters that an operator's list does not know, if there were any"}
