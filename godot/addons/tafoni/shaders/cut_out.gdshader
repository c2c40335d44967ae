shader_type spatial;
render_mode cull_disabled;

#define IS_CUT_OUT
#include "model.gdshaderinc"
