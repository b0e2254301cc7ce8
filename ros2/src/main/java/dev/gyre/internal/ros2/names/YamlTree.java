package dev.gyre.internal.ros2.names;

import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads YAML without typing its scalars, since ROS types them by rules of its own. */
final class YamlTree {
    private static final Tag UNTYPED = new Tag("?");

    private static final Resolver LEAVE_UNTYPED = new Resolver() {
        @Override
        public Tag resolve(NodeId kind, String value, boolean implicit) {
            return UNTYPED;
        }
    };

    private YamlTree() {}

    static List<Node> documents(Reader text) {
        LoaderOptions options = new LoaderOptions();
        // Callers bound their input.
        options.setCodePointLimit(Integer.MAX_VALUE);
        // ROS refuses aliases too. Those of lists and maps could make a small file endless.
        options.setMaxAliasesForCollections(0);
        ParserImpl parser = new ParserImpl(new StreamReader(text), options);
        Composer composer = new Composer(parser, LEAVE_UNTYPED, options);
        List<Node> documents = new ArrayList<>();
        try {
            while (composer.checkNode()) {
                documents.add(composer.getNode());
            }
            return documents;
        } catch (MarkedYAMLException e) {
            throw refusalAt(e.getProblemMark(), "not valid YAML: " + e.getProblem());
        } catch (ReaderException e) {
            throw Refusals.refusal("it holds the character U+%04X, which YAML forbids: save it as plain UTF-8 text"
                    .formatted(e.getCodePoint()));
        } catch (YAMLException e) {
            if (e.getCause() instanceof CharacterCodingException) {
                throw Refusals.refusal("it is not UTF-8 text: save it as UTF-8");
            }
            throw Refusals.refusal("ROS does not take this YAML: " + e.getMessage());
        }
    }

    static IllegalArgumentException refusalAt(Node node, String problem) {
        return refusalAt(node.getStartMark(), problem);
    }

    private static IllegalArgumentException refusalAt(Mark mark, String problem) {
        return Refusals.refusal("line " + (mark.getLine() + 1) + ": " + problem);
    }
}
