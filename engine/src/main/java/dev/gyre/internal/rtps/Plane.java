package dev.gyre.internal.rtps;

import dev.gyre.internal.codec.EntityId;

/** Which of a participant's two protocol cores an endpoint lives in. */
public enum Plane {
    DATA,
    DISCOVERY;

    private static final int MAX_CROWD = 200;

    /**
     * By how much an endpoint with so many peers stretches its retries. In discovery everyone talks to everyone, so
     * retries at a pair's own pace would swamp a host on which many start at once, and so cause more retries.
     */
    public int crowdOf(int peers) {
        return this == DISCOVERY ? Math.clamp(peers, 1, MAX_CROWD) : 1;
    }

    public static Plane of(int entityId) {
        return EntityId.isBuiltin(entityId) ? DISCOVERY : DATA;
    }
}
