package dev.gyre.internal.protocol;

import dev.gyre.internal.codec.EntityId;

/** Which of a participant's two protocol cores an endpoint lives in. */
public enum Plane {
    DATA,
    DISCOVERY;

    static Plane of(int entityId) {
        return EntityId.isBuiltin(entityId) ? DISCOVERY : DATA;
    }
}
