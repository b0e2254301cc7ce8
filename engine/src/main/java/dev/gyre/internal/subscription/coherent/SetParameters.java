package dev.gyre.internal.subscription.coherent;

import dev.gyre.internal.codec.ParameterCursor;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.pool.Slot;

/** What a change's inline QoS says of its coherent set and its place in its group. A number that is absent is 0. */
final class SetParameters {
    /** The writer's number for its first change of the set. */
    long setSn;

    /** The publisher's number for the first change of the set. */
    long groupSetSn;

    long groupSn;

    private final ParameterCursor cursor = new ParameterCursor();

    /** What the subscriber has not asked for is left out. */
    void read(Slot change, boolean wantsSets, boolean wantsGroup) {
        setSn = 0;
        groupSetSn = 0;
        groupSn = 0;
        Slot list = change.inlineQos();
        if (list == null) {
            return;
        }
        cursor.wrap(list.buffer(), 0, list.length, change.inlineQosOrder());
        while (cursor.next()) {
            switch (cursor.id()) {
                case Pid.COHERENT_SET -> setSn = wantsSets ? cursor.sequenceNumber() : 0;
                case Pid.GROUP_COHERENT_SET -> groupSetSn = wantsSets && wantsGroup ? cursor.sequenceNumber() : 0;
                case Pid.GROUP_SEQ_NUM -> groupSn = wantsGroup ? cursor.sequenceNumber() : 0;
                default -> {}
            }
        }
    }
}
