package dev.gyre.internal.cli.param;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.cli.watch.Settling;
import dev.gyre.ros2.GraphEndpoint;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterDescriptor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists the parameters of one node, or of all. */
@Command(
        name = "list",
        description = "List the parameters of a node, or of every node.",
        footerHeading = "%nExamples:%n",
        footer = {"  gyre param list", "  gyre param list /motor --param-type --filter 'pid.*'"})
final class ListCommand extends ParamSubcommand {
    @Parameters(arity = "0..1", paramLabel = "NODE", description = NODE)
    private @Nullable String nodeName;

    @Option(names = "--filter", paramLabel = "REGEX", description = "Only the names whose start matches this.")
    private Pattern filter = Pattern.compile("");

    @Option(
            names = "--param-prefixes",
            paramLabel = "PREFIX",
            arity = "1..*",
            description = "Only the names under these, as pid.p is under pid.")
    private List<String> prefixes = new ArrayList<>();

    @Option(names = "--param-type", description = "Show each one's type.")
    private boolean showsTypes;

    @Override
    protected void perform() {
        if (nodeName == null) {
            asNode(this::listAll);
        } else {
            withNode(nodeName, this::list);
        }
    }

    /** A node that does not answer does not hide the others. */
    private void listAll(Ros ros, Node caller) {
        shell().waitOf(null).until(new Settling(ros, shell())::isOver);
        List<String> servers =
                ros.graph().servers().stream().map(GraphEndpoint::name).toList();
        List<String> nodes = ros.graph().nodes().stream()
                .distinct()
                .filter(name -> servers.contains(name + RemoteNode.LIST_SERVICE))
                .filter(name -> includesHiddenNodes || !name.startsWith("_", name.lastIndexOf('/') + 1))
                .toList();
        int failures = 0;
        for (String name : nodes) {
            if (shell().isSignalled()) {
                return;
            }
            Listing listing;
            try {
                listing = fetch(remote(ros, caller, name));
            } catch (CommandFailure e) {
                shell().say(String.valueOf(e.getMessage()));
                failures++;
                continue;
            }
            print(listing);
        }
        if (failures > 0) {
            throw CommandFailure.notDone("%d of %d nodes could not be listed".formatted(failures, nodes.size()));
        }
        if (nodes.isEmpty()) {
            shell().say("no node with parameters was found");
        }
    }

    private record Listing(String node, List<String> names, Map<String, ParameterDescriptor> descriptors) {}

    private void list(RemoteNode node) {
        print(fetch(node));
    }

    private Listing fetch(RemoteNode node) {
        List<String> names = node.list(prefixes).stream()
                .filter(name -> filter.matcher(name).lookingAt())
                .toList();
        return new Listing(node.name(), names, showsTypes ? node.describe(names) : Map.of());
    }

    private void print(Listing listing) {
        if (nodeName == null && !isJson() && !listing.names.isEmpty()) {
            shell().print(Terminal.printable(listing.node) + ":");
        }
        for (String name : listing.names) {
            String type = Values.typeName(listing.descriptors.getOrDefault(name, new ParameterDescriptor()).type);
            if (isJson()) {
                Map<String, Object> line = new LinkedHashMap<>();
                line.put("node", listing.node);
                line.put("name", name);
                if (showsTypes) {
                    line.put("type", type);
                }
                shell().printJson(line);
            } else {
                shell().print("  " + Terminal.printable(name) + (showsTypes ? " (type: " + type + ")" : ""));
            }
        }
    }
}
