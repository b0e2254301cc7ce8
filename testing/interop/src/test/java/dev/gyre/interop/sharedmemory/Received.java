package dev.gyre.interop.sharedmemory;

/** The numbers of the first and the last frame that a reader has taken from one writer, and how many it took. */
record Received(long first, long last, long count) {
    static final Received NOTHING = new Received(0, 0, 0);

    /** Every frame from the writer's first to this one. */
    static Received allUpTo(long last) {
        return new Received(1, last, last);
    }

    static Received parse(String text) {
        String[] words = text.split(" ", -1);
        return new Received(Long.parseLong(words[0]), Long.parseLong(words[1]), Long.parseLong(words[2]));
    }

    Received and(long number) {
        return new Received(count == 0 ? number : first, number, count + 1);
    }

    String format() {
        return first + " " + last + " " + count;
    }
}
