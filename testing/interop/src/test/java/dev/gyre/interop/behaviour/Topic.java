package dev.gyre.interop.behaviour;

/** A topic's name, and that of its type in {@code keyed.idl}. */
record Topic(String name, String type) {
    static Topic numbered(String name) {
        return new Topic(name, "Numbered");
    }

    static Topic grouped(String name) {
        return new Topic(name, "Grouped");
    }

    static Topic named(String name) {
        return new Topic(name, "Named");
    }
}
