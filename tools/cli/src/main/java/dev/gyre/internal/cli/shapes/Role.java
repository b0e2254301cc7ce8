package dev.gyre.internal.cli.shapes;

import dev.gyre.Participant;
import dev.gyre.Topic;
import java.util.List;

/** A publisher or a subscriber of shapes, whose options have been checked. */
interface Role {
    /** Makes an endpoint for each topic, and uses them until its loop ends. */
    void run(Participant participant, List<Topic<ShapeType, ShapeType.View, ShapeType.Builder>> topics);
}
