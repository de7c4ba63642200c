#include "tools/chart/svg.h"
#include <stdbool.h>
#include <stdint.h>

enum { REPLACEMENT = 0xFFFD, ELLIPSIS = 0x2026, FIRST_WIDE = 0x2E80 };

static bool suits_xml(uint32_t letter)
{
    return (letter >= ' ' && letter < 0xD800) || (letter >= 0xE000 && letter <= 0xFFFD) ||
           (letter >= 0x10000 && letter <= 0x10FFFF);
}

/* Decodes one letter of UTF-8 and moves past it. */
static uint32_t next_letter(const char **text)
{
    uint32_t letter = (unsigned char)*(*text)++;
    if (letter >= 0x80 && (letter < 0xC0 || letter >= 0xF8))
        return REPLACEMENT;
    int followers = (letter >= 0xC0) + (letter >= 0xE0) + (letter >= 0xF0);
    if (followers > 0)
        letter &= 0x3FU >> followers;
    for (; followers > 0; followers--) {
        if (((unsigned char)**text & 0xC0U) != 0x80)
            return REPLACEMENT;
        letter = letter << 6 | ((unsigned char)*(*text)++ & 0x3FU);
    }
    return suits_xml(letter) ? letter : REPLACEMENT;
}

static void put_letter(FILE *svg, uint32_t letter)
{
    if (letter > '~' || letter == '<' || letter == '>' || letter == '&')
        fprintf(svg, "&#%u;", (unsigned)letter);
    else
        putc((int)letter, svg);
}

void svg_escape(FILE *svg, const char *text, int most_letters)
{
    while (*text) {
        uint32_t letter = next_letter(&text);
        most_letters -= letter >= FIRST_WIDE ? 2 : 1;
        if (most_letters <= 0 && *text) {
            put_letter(svg, ELLIPSIS);
            return;
        }
        put_letter(svg, letter);
    }
}

void svg_text(FILE *svg, const char *style, point at, const char *text, int most_letters)
{
    fprintf(svg, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\">", style, at.x, at.y);
    svg_escape(svg, text, most_letters);
    fputs("</text>\n", svg);
}

void svg_rectangle(FILE *svg, const char *style, point corner, double width, double height)
{
    fprintf(svg, "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>\n",
            style, corner.x, corner.y, width, height);
}
