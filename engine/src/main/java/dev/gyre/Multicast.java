package dev.gyre;

/** What a participant uses multicast for. */
public enum Multicast {
    /** Nothing: only {@linkplain ParticipantOptions#peers static peers} and this host are found. */
    NONE,

    /** Finding participants. This is the default, since samples sent by multicast reach every host on the link. */
    DISCOVERY,

    /** Samples too, to and from peers that also use it. */
    ALL
}
