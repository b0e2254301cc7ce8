package dev.gyre.internal.omg;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** An element of an XML file. */
record Xml(Element element) {
    static Xml read(Path file) throws IOException {
        try {
            var factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            return new Xml(factory.newDocumentBuilder().parse(file.toFile()).getDocumentElement());
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    String tag() {
        return element.getTagName();
    }

    String text() {
        return element.getTextContent();
    }

    List<Xml> children() {
        NodeList nodes = element.getChildNodes();
        return IntStream.range(0, nodes.getLength())
                .mapToObj(nodes::item)
                .filter(Element.class::isInstance)
                .map(node -> new Xml((Element) node))
                .toList();
    }

    List<Xml> children(String tag) {
        return children().stream().filter(child -> child.tag().equals(tag)).toList();
    }

    Xml child(String tag) {
        return children(tag).stream().findFirst().orElseThrow(() -> lacks("<" + tag + ">"));
    }

    Optional<String> find(String attribute) {
        return element.hasAttribute(attribute) ? Optional.of(element.getAttribute(attribute)) : Optional.empty();
    }

    String get(String attribute) {
        return find(attribute).orElseThrow(() -> lacks(attribute));
    }

    boolean isSet(String attribute) {
        return find(attribute)
                .filter(value -> value.equals("true") || value.equals("1"))
                .isPresent();
    }

    private IllegalArgumentException lacks(String part) {
        return new IllegalArgumentException("<%s> lacks %s".formatted(tag(), part));
    }
}
