#include "report/page.h"

#include <string.h>

static const char style[] =
    "body{font:15px/1.45 system-ui,sans-serif;color:#1d2733;background:#fff;max-width:1000px;margin:24px auto;padding:0 16px}\n"
    "h1{font-size:24px;margin:0 0 12px}h2{font-size:15px;margin:18px 0 2px}small{color:#5a6775;font-weight:400}\n"
    "table{border-collapse:collapse;width:100%}th,td{text-align:left;padding:3px 12px 3px 0;border-bottom:1px solid #e3e8ee;overflow-wrap:break-word}\n"
    "td{vertical-align:top}td:first-child{max-width:320px}body>svg{display:block;width:100%}.map{background:#f6f8fa;border-radius:6px}\n"
    "text{font-size:12px;fill:#5a6775}.name{fill:#1d2733}path{fill:none;stroke-linejoin:round}.why{font-size:13px}\n"
    ".grid{stroke:#e3e8ee}.wall{stroke:#9aa7b4;stroke-width:1.5;vector-effect:non-scaling-stroke}\n"
    ".target{stroke:#2f9e62;stroke-width:1.5;stroke-dasharray:4 3}\n"
    ".cut{stroke:#1d2733;stroke-width:2}.jump{stroke:#d1242f;color:#d1242f;stroke-width:2}\n";

void write_page_head(FILE *file, const char *title) {
    static const char *const colours[LINE_STYLES] = {"1769d1", "d9640a", "1a7f4b", "b4309c",
                                                     "7a5c00", "0a8a94", "6e40c9", "57606a"};
    fprintf(
        file,
        "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>\n"
        "<title>%s</title>\n<style>\n%s",
        title, style);
    for (int i = 0; i < LINE_STYLES; i++)
        fprintf(file, ".s%d{stroke:#%s;color:#%s;stroke-width:1.5}\n", i, colours[i], colours[i]);
    fprintf(file, "</style>\n<h1>%s</h1>\n", title);
}

static void write_escaped(FILE *file, const char *text, const char *line_end) {
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            fprintf(file, "&#%d;", *text);
        else if (*text == '\n')
            fputs(line_end, file);
        else
            putc((unsigned char)*text < ' ' ? ' ' : *text, file);
    }
}

void write_html_text(FILE *file, const char *text) { write_escaped(file, text, " "); }

void write_html_lines(FILE *file, const char *text) { write_escaped(file, text, "<br>"); }
