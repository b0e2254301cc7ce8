package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.SourceText;
import java.util.List;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Parses a ROS file, and stops at the first mistake. */
final class RosSyntax extends BaseErrorListener {
    private RosSyntax() {}

    static List<RosParser.SectionContext> sections(CharStream text) {
        RosParser parser = new RosParser(new CommonTokenStream(new RosLexer(text)));
        parser.removeErrorListeners();
        parser.addErrorListener(new RosSyntax());
        return parser.file().section();
    }

    @Override
    public void syntaxError(
            Recognizer<?, ?> recognizer,
            Object symbol,
            int line,
            int column,
            String message,
            @Nullable RecognitionException e) {
        Token found = (Token) symbol;
        throw Location.of(found)
                .error("did not expect " + SourceText.describe(found)
                        + ": a line is 'type name', 'type name default' or 'type NAME=value'");
    }
}
