package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** Writes preprocessed IDL out again, after the ROS messages that it uses without declaring them. */
final class IdlText {
    private final StringBuilder text = new StringBuilder();
    private final Set<Name> written = new HashSet<>();

    private IdlText() {}

    static String of(List<Aggregate> messages, List<Token> tokens, KeyPragmas pragmas) {
        IdlText idl = new IdlText();
        messages.forEach(idl::appendMessages);
        idl.appendTokens(tokens, pragmas);
        return idl.text.toString();
    }

    private void appendMessages(Type type) {
        if (type instanceof Type.Collection collection) {
            appendMessages(collection.element());
        } else if (type instanceof Aggregate message && written.add(message.name())) {
            message.members().forEach(member -> appendMessages(member.type()));
            text.append("module %s { module msg { struct %s {\n"
                    .formatted(message.name().modules().get(0), message.name().simple()));
            for (Member member : message.members()) {
                text.append(member.is(Member.Trait.KEY) ? "  @key " : "  ")
                        .append(
                                member.type() instanceof Type.Collection array && array.isArray()
                                        ? "%s %s[%d];\n".formatted(array.element(), member.name(), array.bound())
                                        : "%s %s;\n".formatted(member.type(), member.name()));
            }
            text.append("}; }; };\n");
        }
    }

    private void appendTokens(List<Token> tokens, KeyPragmas pragmas) {
        text.append(pragmas.replacementBefore(0));
        for (int i = 0; i < tokens.size() - 1; i++) {
            Token token = tokens.get(i);
            Token next = tokens.get(i + 1);
            text.append(token.getText());
            if (next.getLine() != token.getLine() || !next.getInputStream().equals(token.getInputStream())) {
                text.append('\n').append(" ".repeat(next.getCharPositionInLine()));
            } else if (next.getStartIndex() != token.getStopIndex() + 1) {
                text.append(' ');
            }
            text.append(pragmas.replacementBefore(i + 1));
        }
    }
}
