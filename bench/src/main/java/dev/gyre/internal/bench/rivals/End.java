package dev.gyre.internal.bench.rivals;

/** The two processes of a round trip. */
enum End {
    PING,
    PONG
}
