package dev.gyre.interop.behaviour;

/** A sample of any type. Its size is that of the filler, each byte of which the reading peer checks. */
record Sample(String key, int value, int size) {
    Sample(String key, int value) {
        this(key, value, 0);
    }

    @Override
    public String toString() {
        return key + " " + value + " " + size;
    }
}
