// QTextDocument would do this, but it needs fonts and so a display, which `joule-cli convert` has not.
#include "plugins/step/note_text.h"

#include <QRegularExpression>
#include <QStringList>

#include <map>

namespace joule::step {
namespace {

QString withoutEntities(const QString& text) {
    static const QRegularExpression entity(R"(&(#x?)?(\w{1,8});)");
    static const std::map<QString, QString> named{{"lt", "<"},    {"gt", ">"},   {"amp", "&"},
                                                  {"quot", "\""}, {"apos", "'"}, {"nbsp", " "}};
    QString plain;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : entity.globalMatch(text)) {
        plain += text.mid(done, match.capturedStart() - done);
        done = match.capturedEnd();
        const char32_t code = match.captured(2).toUInt(nullptr, match.captured(1) == "#x" ? 16 : 10);
        if (!match.captured(1).isEmpty() && code >= ' ') {
            plain += QString::fromUcs4(&code, 1);
        } else {
            plain += named.contains(match.captured(2)) ? named.at(match.captured(2)) : match.captured();
        }
    }
    return plain + text.mid(done);
}

/// Markdown's marks must touch the words, so spaces stay outside them.
QString styled(const QString& html, const QString& mark) {
    static const QRegularExpression special(R"(([\\`*_\[\]<>#|~&]))");
    QString text = withoutEntities(html).replace(special, R"(\\1)");
    const QString words = text.trimmed();
    if (words.isEmpty()) {
        return text;
    }
    return (text.front().isSpace() ? " " : "") + mark + words + mark + (text.back().isSpace() ? " " : "");
}

QString markFor(const QString& tag, const QString& attributes) {
    static const QRegularExpression bold(R"(font-weight:\s*([6-9]00|bold))");
    static const QRegularExpression italic(R"(font-style:\s*italic)");
    return QString(tag == "b" || tag == "strong" || attributes.contains(bold) ? "**" : "") +
           (tag == "i" || tag == "em" || attributes.contains(italic) ? "*" : "");
}

} // namespace

std::string markdownOf(const std::string& html,
                       const std::function<std::string(const std::string&)>& picture) {
    static const QRegularExpression token(R"(<([/!]?)(\w+)([^<>]*+)>|(.[^<]*+))",
                                          QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression source(R"re(src="([^"]*)")re");
    static const QStringList breaks{"p", "br", "div", "li", "tr", "h1", "h2", "h3", "h4"};
    const QString whole = QString::fromStdString(html);
    QStringList paragraphs{""};
    QString mark;
    bool isInHead = false;
    for (const QRegularExpressionMatch& match : token.globalMatch(whole)) {
        const QString tag = match.captured(2).toLower();
        const bool closes = match.captured(1) == "/";
        if (tag.isEmpty()) {
            paragraphs.back() += isInHead ? "" : styled(match.captured(4), mark);
        } else if (tag == "head") {
            isInHead = !closes;
        } else if (tag == "img") {
            paragraphs.back() +=
                QString::fromStdString(picture(source.match(match.captured(3)).captured(1).toStdString()));
        } else if (breaks.contains(tag)) {
            paragraphs.append("");
        } else {
            mark = closes ? "" : markFor(tag, match.captured(3));
        }
    }
    for (QString& paragraph : paragraphs) {
        paragraph = paragraph.simplified();
    }
    paragraphs.removeAll("");
    return paragraphs.join("\n\n").toStdString();
}

} // namespace joule::step
