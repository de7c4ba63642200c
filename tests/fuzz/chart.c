/* Saved results are refused with a reason, or give a picture with no stray number or markup. */
#include "tools/chart/chart.h"
#include "tests/fuzz/target.h"

#include <stdlib.h>
#include <string.h>

static void require_sound_picture(const chart_panel *panel)
{
    char *svg = NULL;
    size_t length;
    FILE *out = open_memstream(&svg, &length);
    REQUIRE(out);
    chart_draw(out, panel, 1);
    REQUIRE(fclose(out) == 0 && strstr(svg, "</svg>"));
    bool is_in_tag = false;
    for (const char *at = svg; *at; at++) {
        REQUIRE((unsigned char)*at >= ' ' || strchr("\t\r\n", *at));
        REQUIRE(!is_in_tag ||
                (*at != '<' && strncmp(at, "nan", 3) != 0 && strncmp(at, "inf", 3) != 0));
        is_in_tag = *at == '<' || (is_in_tag && *at != '>');
    }
    free(svg);
}

static bool run(const char *bytes, size_t length)
{
    char *text = fuzz_text(bytes, length);
    chart_panel panel = {0};
    bool accepted = text && chart_read(&panel, ORIGIN, text, &(selection){0}) == CLMM_SUCCESS;
    if (accepted)
        require_sound_picture(&panel);
    else if (text && !strstr(clmm_last_error(), "there are no rows"))
        require_located_error(text);
    free(panel.rows);
    free(text);
    return accepted;
}

static const char *const samples[] = {
    "# clmm 1.0 on <GPU> & co, driver 5\n# cublas: 12\n"
    "group,name,type,m,n,k,forced,gflops,result,cublas_gflops,cublas_result\n"
    "square,a,f64,8,9,10,,5e4,ok,0.001,ok\nllm,\"b<\",f16,1,1,1,depth=8,,refused,7,WRONG\n",
    NULL};

const fuzz_target chart_target = {"chart", run, samples, 3000};
