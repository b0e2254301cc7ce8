package dev.gyre.internal.cli.watch;

import dev.gyre.ros2.Node;
import dev.gyre.ros2.Ros;
import java.util.function.BiConsumer;
import picocli.CommandLine.Mixin;

/** A command of another package that acts as a ROS node. */
public abstract class NodeCommand extends WatchCommand {
    @Mixin
    private NodeArguments node = new NodeArguments();

    protected NodeCommand() {}

    /** Checks the input, and then calls {@link #asNode}. */
    protected abstract void perform();

    protected final void asNode(BiConsumer<Ros, Node> work) {
        try (Ros ros = node.join(domain)) {
            work.accept(ros, node.open(ros));
        }
    }

    protected final Shell shell() {
        return shell;
    }

    protected final boolean isJson() {
        return domain.isJson();
    }

    @Override
    final void execute() {
        perform();
    }
}
