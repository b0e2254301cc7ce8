package dev.gyre.internal.pool;

/** What an application that uses a view or a builder too late may do to some memory, and to all that lies near it. */
public enum Exposure {
    /** Views may read it. */
    VIEWS,

    /** Builders may write to it too, so the engine keeps nothing there that it acts on. */
    BUILDERS
}
