package dev.gyre.internal.participant;

import dev.gyre.ContentFilteredTopic;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.filter.CdrFilter;
import dev.gyre.internal.subscription.Admission;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A filter and the readers that use it. Each has a compiled copy of its own. */
final class FilteredTopic<V> implements ContentFilteredTopic<V> {
    private final Set<Admission> readers = new HashSet<>();
    private final String name;
    private final DataType<?, V, ?> type;
    private final String expression;
    private List<Object> parameters;

    FilteredTopic(String name, DataType<?, V, ?> type, String expression, List<Object> parameters) {
        CdrFilter.of(type, expression, parameters);
        this.name = name;
        this.type = type;
        this.expression = expression;
        this.parameters = parameters;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public DataType<?, V, ?> type() {
        return type;
    }

    @Override
    public String expression() {
        return expression;
    }

    @Override
    public synchronized List<Object> parameters() {
        return parameters;
    }

    @Override
    public synchronized void parameters(List<?> values) {
        List<Object> copy = List.copyOf(values);
        CdrFilter.of(type, expression, copy);
        parameters = copy;
        readers.forEach(this::compileFor);
    }

    synchronized void attach(Admission reader) {
        readers.add(reader);
        compileFor(reader);
    }

    synchronized void detach(Admission reader) {
        readers.remove(reader);
    }

    private void compileFor(Admission reader) {
        reader.filter(CdrFilter.of(type, expression, parameters));
    }
}
