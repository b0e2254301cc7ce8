package dev.gyre.testing;

import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import java.util.ArrayList;
import java.util.List;

/** Writes down what a reader shows: a sample as {@code sensor=value}, and a change of state as {@code sensor:STATE}. */
public final class Events implements SampleHandler<Reading.View> {
    private final List<String> events = new ArrayList<>();

    @Override
    public void onSample(Reading.View view, SampleInfo info) {
        events.add(view.sensor() + "=" + Readings.checkedValue(view));
    }

    @Override
    public void onInstanceState(Reading.View key, SampleInfo info) {
        events.add(key.sensor() + ":" + info.instanceState().name().replace("NOT_ALIVE_", ""));
    }

    /** What has been shown since the last call. */
    public List<String> drain() {
        List<String> copy = List.copyOf(events);
        events.clear();
        return copy;
    }
}
