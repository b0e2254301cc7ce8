package dev.gyre.internal.shm.ring;

import dev.gyre.DataPath;

/**
 * What a participant announces of shared memory.
 *
 * @param text its layout version and its host, as in {@code 1@name}; or else why it has none, or nothing
 */
public record SharingOffer(String text) {
    public static final SharingOffer NONE = new SharingOffer("");
    public static final SharingOffer TURNED_OFF = new SharingOffer("off");
    public static final SharingOffer UNAVAILABLE = new SharingOffer("unavailable");

    public static SharingOffer of(int layoutVersion, String host) {
        return new SharingOffer(layoutVersion + "@" + host);
    }

    /** The path to a peer, as far as announcements tell: {@link DataPath#PENDING} if sharing is worth trying. */
    public DataPath pathTo(SharingOffer peer) {
        if (peer.equals(NONE)) {
            return DataPath.UDP_OTHER_VENDOR;
        }
        if (equals(TURNED_OFF) || peer.equals(TURNED_OFF)) {
            return DataPath.UDP_TURNED_OFF;
        }
        if (equals(UNAVAILABLE) || peer.equals(UNAVAILABLE)) {
            return DataPath.UDP_UNAVAILABLE;
        }
        if (!host().equals(peer.host())) {
            return DataPath.UDP_OTHER_HOST;
        }
        return equals(peer) ? DataPath.PENDING : DataPath.UDP_OTHER_VERSION;
    }

    private String host() {
        return text.substring(text.indexOf('@') + 1);
    }
}
