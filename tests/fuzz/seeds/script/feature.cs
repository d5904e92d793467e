using UnityEngine.Rendering;
#if UNITY_EDITOR
using UnityEditor;
#else
partial class Pass : ScriptableRenderPass {
    const string Glow = "_GLOW";
#endif
    /* A comment */ string path = @"C:\a ""b""", text = $"{Glow}\n"; char quote = '"';
    public override void Execute(ScriptableRenderContext context, ref RenderingData data) {
        var keyword = GlobalKeyword.Create(Glow);
        Shader.EnableKeyword("_OTHER");
        command.SetKeyword(new(shader, Names.Glow), IsOn(keyword));
    }
}
