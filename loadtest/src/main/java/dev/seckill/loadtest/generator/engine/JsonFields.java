package dev.seckill.loadtest.generator.engine;

/** Picks fields out of JSON without parsing it, since the generator shares its cores with what it measures. */
public final class JsonFields {
    private static final int LENGTH_MAX = 64;

    private JsonFields() {}

    /** Returns the first field of that name if it is an id, a code or a whole number, and otherwise an empty string. */
    public static String find(String json, String name) {
        String key = '"' + name + "\":";
        int keyAt = json.indexOf(key);
        if (keyAt < 0) {
            return "";
        }
        int start = keyAt + key.length();
        boolean isText = json.startsWith("\"", start);
        if (isText) {
            start++;
        }
        int end = start;
        while (end < json.length() && end - start < LENGTH_MAX && belongs(json.charAt(end), isText)) {
            end++;
        }
        boolean isWhole = end < json.length() && (isText ? "\"" : ",}").indexOf(json.charAt(end)) >= 0;
        return isWhole ? json.substring(start, end) : "";
    }

    private static boolean belongs(char letter, boolean isText) {
        return (letter >= '0' && letter <= '9')
                || (isText
                        && ((letter >= 'a' && letter <= 'z')
                                || (letter >= 'A' && letter <= 'Z')
                                || "_-.".indexOf(letter) >= 0));
    }
}
