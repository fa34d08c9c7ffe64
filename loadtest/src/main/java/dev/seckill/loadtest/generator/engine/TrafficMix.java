package dev.seckill.loadtest.generator.engine;

/** Who sends each request, and from where. Buyers and addresses are numbered from 0. */
public interface TrafficMix {
    int buyers();

    int addresses();

    int buyerOf(long request);

    int addressOf(long request);

    /** Whether the request comes from the storefront, which sends it again if the server is busy. */
    default boolean isRetried(long request) {
        return false;
    }

    /** The buyers take turns, so none sends a second request until all have sent their first. */
    record InTurn(int buyers, int addresses) implements TrafficMix {
        public InTurn(int buyers) {
            this(buyers, buyers);
        }

        @Override
        public int buyerOf(long request) {
            return (int) (request % buyers);
        }

        @Override
        public int addressOf(long request) {
            return (int) (request % addresses);
        }
    }

    /** Of 250 requests, one is a person's first, 83 come from a few scripts, and the rest are people clicking again. */
    record RepeatsAndScripts(int people) implements TrafficMix {
        public static final int REQUESTS_PER_NEWCOMER = 250;

        private static final int SCRIPTS = 20;
        private static final long SCATTER = 2_654_435_761L;

        @Override
        public int buyers() {
            return people + SCRIPTS;
        }

        @Override
        public int addresses() {
            return buyers();
        }

        @Override
        public int buyerOf(long request) {
            long newest = request / REQUESTS_PER_NEWCOMER;
            long turn = request % REQUESTS_PER_NEWCOMER;
            if (turn == 0) {
                return (int) (newest % people);
            }
            if (turn % 3 == 0) {
                return people + (int) (request / 3 % SCRIPTS);
            }
            return Math.floorMod((request * SCATTER) >> 16, (int) Math.min(newest + 1, people));
        }

        @Override
        public int addressOf(long request) {
            return buyerOf(request);
        }
    }

    /** One account in ten is a script's, and sends a hundred requests for each that a person sends. */
    record Scalpers(int scripts) implements TrafficMix {
        public static final int PEOPLE_PER_SCRIPT = 9;
        public static final int SPEED = 100;

        /** A turn is one script's worth of requests, and its share of the people's. */
        public static final int REQUESTS_PER_TURN = SPEED + PEOPLE_PER_SCRIPT;

        @Override
        public int buyers() {
            return scripts * (1 + PEOPLE_PER_SCRIPT);
        }

        @Override
        public int addresses() {
            return buyers();
        }

        @Override
        public boolean isRetried(long request) {
            return buyerOf(request) >= scripts;
        }

        /** Scripts have the lowest numbers. */
        @Override
        public int buyerOf(long request) {
            long peopleBefore = request * PEOPLE_PER_SCRIPT / REQUESTS_PER_TURN;
            boolean isPerson = (request + 1) * PEOPLE_PER_SCRIPT / REQUESTS_PER_TURN > peopleBefore;
            return (int)
                    (isPerson ? scripts + peopleBefore % (buyers() - scripts) : (request - peopleBefore) % scripts);
        }

        @Override
        public int addressOf(long request) {
            return buyerOf(request);
        }
    }
}
